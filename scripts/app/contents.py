"""What goes into the download: modules, their data, and the licences of all of it."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import all_suffixes
from importlib.util import find_spec
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "src"
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
# PyInstaller's hooks know these. Other packages go in whole, since many import modules by name.
HOOKED = {"babel", "llvmlite", "numba", "numpy", "pygame-ce"}
UNUSED_FOLDERS = {"..", "__pycache__", "test", "tests"}
UNUSED_SUFFIXES = {".c", ".h", ".pxd", ".pxi", ".pyi", ".pyx", ".po", ".pth"}
# Python's own tools, and modules that would bring in libraries under the GPL.
LEFT_OUT = {"antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test"}
LEFT_OUT |= {"turtledemo", "venv", "readline", "_dbm", "_gdbm", "nis"}
# Every Linux desktop has these, and its graphics drivers fail with older copies.
DESKTOP_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "libX11.so", "libxcb.so")
LICENCE_NAMES = ("licen", "copying", "notice", "authors", "lgpl")


@cache
def dependencies() -> dict[str, metadata.Distribution]:
    """All that the command line needs on this system, directly or not."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["cluster"]
    waiting, seen, found = [(line, "") for line in lines], set(), {}
    while waiting:
        line, extra = entry = waiting.pop()
        needed = Requirement(line)
        if entry in seen or (needed.marker and not needed.marker.evaluate({"extra": extra})):
            continue
        seen.add(entry)
        package = found[canonicalize_name(needed.name)] = metadata.distribution(needed.name)
        waiting += [(each, e) for each in package.requires or () for e in ("", *needed.extras)]
    return found


def _is_used(path: PurePath) -> bool:
    return UNUSED_FOLDERS.isdisjoint(path.parts) and path.suffix not in UNUSED_SUFFIXES


def _is_module(path: PurePath) -> bool:
    return path.name.endswith(tuple(all_suffixes()))


def _module_name(path: PurePath) -> str:
    return ".".join([*path.parent.parts, path.name.split(".")[0]]).removesuffix(".__init__")


@cache
def _files() -> dict[PurePath, Path]:
    """Each file's place in the download, and where it is now."""
    own = filter(Path.is_file, (SOURCE / "fourfall").rglob("*"))
    files = {path.relative_to(SOURCE): path for path in own}
    for name, package in dependencies().items():
        if name not in HOOKED:
            files |= {path: Path(path.locate()) for path in package.files}
    return {place: path for place, path in files.items() if _is_used(place) and path.exists()}


def modules() -> list[str]:
    """With the whole standard library, for students' programs and agents."""
    standard = set(filter(find_spec, sys.stdlib_module_names - LEFT_OUT))
    paths = [path for name in standard for path in (STANDARD_LIBRARY / name).rglob("*.py")]
    places = [*_files(), *(path.relative_to(STANDARD_LIBRARY) for path in paths)]
    names = {_module_name(place) for place in places if _is_module(place) and _is_used(place)}
    return sorted(standard | names)


def excluded_modules() -> list[str]:
    """Whatever else is installed stays out, even if a dependency would use it when it can."""
    wanted = {"fourfall", *dependencies()}
    owners = metadata.packages_distributions()
    others = {name for name in owners if wanted.isdisjoint(map(canonicalize_name, owners[name]))}
    # From Python 3.12, PyInstaller makes distutils an alias, and fails if that name is excluded.
    return sorted((LEFT_OUT - {"distutils"}) | (others - sys.stdlib_module_names))


def data_files() -> list[tuple[str, str]]:
    """Our sources count as data too: the cache hashes them, and the checker runs one by path."""
    return [
        (str(path), str(place.parent))
        for place, path in _files().items()
        if not _is_module(place) or place.parts[0] == "fourfall"
    ]


def _package_licences(package: metadata.Distribution) -> Iterator[Path]:
    for path in package.files:
        is_named = path.name.lower().startswith(LICENCE_NAMES) or "licenses" in path.parts
        if is_named and _is_used(path) and not _is_module(path):
            yield Path(path.locate())


def _system_licences(libraries: Iterable[str]) -> dict[str, list[Path]]:
    """On Linux, Python's modules bring libraries of the system with them."""
    if sys.platform != "linux":
        return {}
    names = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    search = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True)
    packages = {line.split(":")[0] for line in search.stdout.splitlines()}
    found = {name: [Path("/usr/share/doc", name, "copyright")] for name in packages}
    return found | {"common-licenses": list(Path("/usr/share/common-licenses").iterdir())}


def write_licences(folder: Path, libraries: Iterable[str]) -> None:
    """One file for each part. A part with no licence stops the build."""
    python = [*STANDARD_LIBRARY.glob("LICENSE*"), *Path(sys.base_prefix).glob("LICENSE*")]
    parts = {
        "fourfall": [ROOT / "LICENSE"],
        "inter-font": [SOURCE / "fourfall/_support/fonts/LICENSE.txt"],
        "python": python,
        **_system_licences(libraries),
    }
    for package in (*dependencies().values(), metadata.distribution("pyinstaller")):
        parts[f"{canonicalize_name(package.name)}-{package.version}"] = [
            *_package_licences(package)
        ]
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("licences"), folder)
    for name, paths in parts.items():
        if not paths:
            sys.exit(f"build-app: no licence was found for {name}")
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(path.read_bytes() for path in paths))

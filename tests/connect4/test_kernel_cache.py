import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fourfall

# A kernel that inlines a helper, which in turn uses a constant from the folder above.
TOY = {
    "bot/search.py": """
from fourfall._native.compiler import kernel
from fourfall.toy.bot import helpers

@kernel
def margin():
    return helpers.doubled()
""",
    "bot/helpers.py": """
from fourfall._native.compiler import inlined
from fourfall.toy.rules import MARGIN

@inlined
def doubled():
    return 2 * MARGIN
""",
    "rules.py": "MARGIN = 3",
}
RUN_TOY = "from fourfall.toy.bot.search import margin; print(margin())"
LOAD_TOY = """
from fourfall._native.compiler import load
from fourfall.toy.bot.search import margin
load(margin, on_compile=lambda: print("compiling"))
"""
NO_TEMPORARY_FOLDERS = "import tempfile; tempfile.mkdtemp = None; "
# The names of the real kernels' files, found without compiling them.
PRINT_FILE_NAMES = """
from fourfall.connect4.solving.exact.search import probe
from fourfall.connect4.solving.general.search import value_of
from fourfall.tetris.bot.search import deepen
for each in (probe, value_of, deepen):
    print(each._cache._path(()).name)
"""


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "install" / "fourfall"
    shutil.copytree(Path(fourfall.__file__).parent, package, copy_function=shutil.copyfile)
    (package / "toy" / "bot").mkdir(parents=True)
    for name, source in TOY.items():
        (package / "toy" / name).write_text(source)
    return package


def kernels_of(package):
    return package.parents[1] / "kernels"


def run(package, program):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(kernels_of(package))}
    command = [sys.executable, "-B", "-c", program]
    return subprocess.check_output(command, cwd=package.parent, env=environment, text=True).split()


def edit(*paths):
    for path in paths:
        path.write_bytes(path.read_bytes() + b"\n# edited\n")


def test_a_change_to_an_inlined_constant_or_helper_is_compiled_afresh(package):
    assert run(package, RUN_TOY) == ["6"]
    (package / "toy" / "rules.py").write_text("MARGIN = 4")
    assert run(package, RUN_TOY) == ["8"]
    (package / "toy/bot/helpers.py").write_text(TOY["bot/helpers.py"].replace("2 *", "3 *"))
    assert run(package, RUN_TOY) == ["12"]


def test_each_search_is_recompiled_only_for_what_it_imports(package):
    before = run(package, PRINT_FILE_NAMES)
    edit(*package.glob("connect4/coaching/*.py"), *package.glob("screens/**/*.py"))
    edit(package / "connect4/solving/solver.py", *package.glob("tetris/game/*.py"))
    assert run(package, PRINT_FILE_NAMES) == before
    edit(package / "connect4/solving/exact/proofs.py", package / "tetris/rules/scoring.py")
    after = run(package, PRINT_FILE_NAMES)
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_a_moved_and_frozen_install_uses_the_same_kernel(package):
    """PyInstaller's code objects name files that do not exist, and the sources are only data."""
    assert run(package, RUN_TOY) == ["6"]
    moved = package.parent.rename(package.parent.with_name("elsewhere")) / "fourfall"
    compileall.compile_dir(moved / "toy", ddir="nowhere", legacy=True, quiet=1)
    frozen = """
import importlib.machinery as machinery, os, sys
loaders = (machinery.SourcelessFileLoader, [".pyc"])
for folder in ("fourfall/toy", "fourfall/toy/bot"):
    path = os.path.abspath(folder)
    sys.path_importer_cache[path] = machinery.FileFinder(path, loaders)
"""
    where = "; print(margin.py_func.__code__.co_filename)"
    margin, file_name = run(moved, frozen + RUN_TOY + where)
    assert (margin, Path(file_name).parts[0]) == ("6", "nowhere")
    assert len(list(kernels_of(moved).iterdir())) == 1


def test_the_cache_needs_no_temporary_folder(package):
    """Windows can spend hours on making one where that is denied."""
    assert run(package, NO_TEMPORARY_FOLDERS + RUN_TOY) == ["6"]
    assert [path.suffix for path in kernels_of(package).iterdir()] == [".kernel"]


def test_a_damaged_kernel_is_compiled_afresh(package):
    assert run(package, LOAD_TOY + RUN_TOY) == ["compiling", "6"]
    (kernel,) = kernels_of(package).iterdir()
    kernel.write_bytes(kernel.read_bytes()[:-100])
    assert run(package, LOAD_TOY + RUN_TOY) == ["compiling", "6"]
    assert run(package, LOAD_TOY + RUN_TOY) == ["6"]


def test_it_works_when_no_cache_can_be_written(package):
    kernels_of(package).touch()
    assert run(package, LOAD_TOY + RUN_TOY) == ["compiling", "6"]

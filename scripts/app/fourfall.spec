"""PyInstaller's recipe. `scripts/build-app` runs it, with this folder on the path."""

import sys
from pathlib import Path

import contents
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

from fourfall import __version__

work = Path(CONF["distpath"])
icon = str(work / "icon.png")

found = Analysis(
    ["launcher.py"],
    pathex=[str(contents.SOURCE)],
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
    datas=contents.data_files(),
)
binaries = [each for each in found.binaries if not each[0].startswith(contents.DESKTOP_LIBRARIES)]
contents.write_licences(work / "licences", [source for _place, source, _kind in binaries])

program = EXE(
    PYZ(found.pure),
    found.scripts,
    [("X utf8", None, "OPTION")],
    name="fourfall",
    exclude_binaries=True,
    # On Windows only a console program can print. On a Mac, an application can too.
    console=sys.platform != "darwin",
    icon=None if sys.platform == "linux" else icon,
)
folder = COLLECT(program, binaries, found.datas, name="fourfall")
if sys.platform == "darwin":
    BUNDLE(folder, name="fourfall.app", icon=icon, version=__version__)

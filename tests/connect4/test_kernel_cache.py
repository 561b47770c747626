import os
import shutil
import subprocess
import sys
from pathlib import Path

import fourfall

# A kernel that inlines a value from the folder above its own, as the Tetris bot does.
KERNEL = """
from fourfall._native.compiler import kernel
from fourfall.toy.rules import MARGIN

@kernel
def margin():
    return MARGIN
"""
NO_TEMPORARY_FOLDERS = "import tempfile; tempfile.mkdtemp = None; "


def margin_in_a_new_process(root, margin, preamble=""):
    package = root / "fourfall"
    if not package.exists():
        shutil.copytree(Path(fourfall.__file__).parent, package, copy_function=shutil.copyfile)
        (package / "toy" / "bot").mkdir(parents=True)
        (package / "toy" / "bot" / "search.py").write_text(KERNEL)
    (package / "toy" / "rules.py").write_text(f"MARGIN = {margin}")
    program = preamble + "from fourfall.toy.bot.search import margin; print(margin())"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(root / "kernels")}
    return int(
        subprocess.check_output([sys.executable, "-B", "-c", program], cwd=root, env=environment)
    )


def test_a_change_to_an_inlined_value_is_compiled_afresh(tmp_path):
    assert [margin_in_a_new_process(tmp_path, margin) for margin in (3, 4)] == [3, 4]


def test_the_cache_needs_no_temporary_folder(tmp_path):
    """Windows can spend hours on making one where that is denied."""
    assert margin_in_a_new_process(tmp_path, 3, NO_TEMPORARY_FOLDERS) == 3
    assert [path.suffix for path in (tmp_path / "kernels").iterdir()] == [".kernel"]

"""Every example in the README and the manual runs, succeeds, and prints what it shows."""

import doctest
import re
import shlex

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, fourfall, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        line, _, shown = example.partition("\n")
        program, *arguments = shlex.split(line)
        if program == "cat":  # shows a file that a later command reads
            (tmp_path / arguments[0]).write_text(shown, "utf-8")
            continue
        done = fourfall(*arguments)
        assert done.status == 0, f"{line}\n{done.err}"
        assert doctest.OutputChecker().check_output(shown, done.out, FLAGS), f"{line}\n{done.out}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\](?:\(|: )([^)#:\s]+)[)#\n]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

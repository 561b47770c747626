"""Each system is asked only for releases that have wheels there, so it needs no compiler."""

import tomllib

import pytest
from packaging.requirements import Requirement
from support import ROOT

LAST_NUMBA_FOR_INTEL_MACS, NEXT_NUMBA = "0.62.1", "0.63.0"


def is_allowed(package, version, system, processor):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = {"sys_platform": system, "platform_machine": processor}
    return all(
        version in requirement.specifier
        for requirement in map(Requirement, project["dependencies"])
        if requirement.name == package
        and (requirement.marker is None or requirement.marker.evaluate(environment))
    )


def test_an_intel_mac_gets_a_numba_that_has_wheels_for_it():
    assert is_allowed("numba", LAST_NUMBA_FOR_INTEL_MACS, "darwin", "x86_64")
    assert not is_allowed("numba", NEXT_NUMBA, "darwin", "x86_64")


@pytest.mark.parametrize(
    ("system", "processor"),
    [("darwin", "arm64"), ("linux", "x86_64"), ("linux", "aarch64"), ("win32", "AMD64")],
)
def test_other_systems_are_not_held_back(system, processor):
    assert is_allowed("numba", NEXT_NUMBA, system, processor)

import dataclasses

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fourfall.play.profile import Profile


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def change(**values):
    with Profile() as profile:
        profile.change(**values)
    return profile


def test_changes_last(file):
    change(das=90, keys_hold=["]", '"', "#"], ghost=False)
    change(keys_hold=["v"], arr=0)
    profile = Profile()
    assert (profile.settings.das, profile.settings.arr, profile.settings.ghost) == (90, 0, False)
    assert (profile.settings.keys_hold, list(profile.notices)) == (("v",), [])


def test_a_bad_value_is_named_falls_back_and_stays_in_the_file(file):
    text = 'das = -5  # mine\narr = 7 # quick\nnonsense\ncolour = "red"\n'
    file.write_text(text)
    profile = change(arr=8)
    assert (profile.settings.das, profile.settings.arr) == (167, 8)
    for cause in ("das must be", "line 3", "'colour' is not a setting"):
        assert cause in " ".join(profile.notices)
    assert file.read_text() == text.replace("7", "8")


def test_a_list_on_several_lines_is_replaced_whole(file):
    file.write_bytes('keys_hold = [\r\n "v",\r\n "b",\r\n]\r\ndas = 1\r\n'.encode("utf-16"))
    change(keys_hold=["n"])
    profile = Profile()
    assert (profile.settings.keys_hold, profile.settings.das, *profile.notices) == (("n",), 1)


def test_a_newer_file_is_left_untouched(file):
    file.write_text("version = 2\n")
    assert "newer fourfall" in change(das=1).notices[0]
    assert file.read_text() == "version = 2\n"


def test_a_file_that_is_not_text_is_moved_aside(file):
    file.write_bytes(bytes(100))
    change(das=1)
    assert (file.parent / "settings-damaged.toml").read_bytes() == bytes(100)
    assert Profile().settings.das == 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | st.text('das=1 []"\n#arv_keys\\').map(str.encode))
def test_in_any_file_a_change_lasts_and_alters_no_other_setting(file, data):
    file.write_bytes(data)
    before = Profile().settings
    change(volume=3)
    assert Profile().settings == dataclasses.replace(before, volume=3)

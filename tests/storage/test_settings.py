import dataclasses
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fourfall.screens.profile import Profile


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


@pytest.mark.parametrize("bad_line", ["", "nonsense\n"])
@pytest.mark.parametrize("above", ["", "arr = 7  # quick\n", "# only a comment\n"])
def test_a_new_setting_goes_above_any_table(file, above, bad_line):
    table = "[mine]\nnote = 1 # stays\n"
    file.write_text(above + bad_line + table)
    change(das=90, connect4_first="best", keys_hold=("v",))
    text = file.read_text()
    values = tomllib.loads(text.replace("nonsense", ""))
    assert (values["das"], values["connect4_first"], values["keys_hold"]) == (90, "best", ["v"])
    assert (Profile().settings.das, above in text, text.endswith(table)) == (90, True, True)


@pytest.mark.parametrize(
    "text",
    ["[mine]\ndas = 1\n", '"das" = 1', "[mine]\n[das]\n", "das.a = 1\n", "das = 1\ndas = 2\n"],
)
def test_a_change_lasts_however_its_name_is_already_used(file, text):
    file.write_text("arr = 7\n" + text)
    change(das=90)
    assert (Profile().settings.das, Profile().settings.arr) == (90, 7)


def test_values_in_quotes_mean_what_they_say(file):
    file.write_text('das = "120"\nghost = "False"\nkeys_hold = "v"\narr = "fast"\n')
    profile = Profile()
    read = profile.settings
    assert (read.das, read.ghost, read.keys_hold) == (120, False, ("v",))
    assert ["arr must be" in notice for notice in profile.notices] == [True]


def test_a_bad_line_spoils_no_list_and_saving_its_setting_mends_it(file):
    file.write_bytes(b'das = fast  # mine\r\nkeys_hold = [\r\n "v",\r\n]\r\n')
    assert change(das=90, arr=1).settings.keys_hold == ("v",)
    assert file.read_bytes() == b'das = 90  # mine\r\nkeys_hold = [\r\n "v",\r\n]\r\narr = 1\r\n'

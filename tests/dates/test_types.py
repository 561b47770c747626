import numpy as np
import pytest

from fourfall.dates import Date

DAY = Date(7, 4, 2024)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int16, np.uint16, np.int64, np.uint64])
def test_numpy_integers_work_as_ints(kind):
    year = min(np.iinfo(kind).max, 1950)
    date = Date(kind(12), kind(31), kind(year))
    date.tomorrow()
    assert repr(date) == f"Date(1, 1, {year + 1})"
    assert Date.parse("7/14/01", years_from=kind(year)) == Date.parse("7/14/01", years_from=year)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Date("7", 4, 2024),
        lambda: Date(7, 4.0, 2024),
        lambda: Date.parse(20240704),
        lambda: Date.parse("7/4/24", years_from="1950"),
        lambda: Date.parse("7/4/2024", order=1),
        lambda: Date.from_date("2024-07-04"),
        lambda: DAY.diff(3),
        lambda: DAY.plus(3),
        lambda: DAY.plus(None),
        lambda: DAY.plus("1wd", weekend=[5, 6]),
        lambda: DAY.plus("1wd", holidays=1),
        lambda: DAY.working_days(DAY, holidays=[None]),
    ],
)
def test_a_wrong_type_is_a_value_error_that_shows_the_value(call):
    with pytest.raises(ValueError, match=r"(not|not from|known for) \S+"):
        call()

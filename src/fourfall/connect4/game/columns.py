"""A choice of columns, in words."""

from collections.abc import Collection


def name_columns(chosen: Collection[int], playable: Collection[int] = ()) -> str:
    """Such as "column 4" or "column 1, 2 or 3"; or "any column", if all `playable` are chosen."""
    *others, last = (str(column + 1) for column in sorted(chosen))
    if not others:
        return f"column {last}"
    return "any column" if {*chosen} == {*playable} else f"column {', '.join(others)} or {last}"

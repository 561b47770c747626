"""Well-known ways to place the first bag, and how to build one from a given queue."""

from typing import NamedTuple, Self

from fourfall.tetris.game.game import Game
from fourfall.tetris.game.outline import Outline, Shape, outline_of_rows
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.rules.scoring import Spin

_MIRRORED = str.maketrans("JLSZ", "LJZS")


class Opener(NamedTuple):
    """`rows` run from the top down. If it `ends_with_spin`, the T goes in last, by a T-spin."""

    name: str
    rows: tuple[str, ...]
    about: str
    ends_with_spin: bool = False

    @property
    def outline(self) -> Outline:
        return outline_of_rows(self.rows)

    def mirrored(self) -> Self:
        return self._replace(rows=tuple(row[::-1].translate(_MIRRORED) for row in self.rows))

    def way(self, game: Game, left: Outline) -> list[Placement] | None:
        """The placements that build the shapes that are `left`, if there are any."""
        dead_ends: set[tuple[frozenset[Shape], str | None, int]] = set()

        def search(game: Game, left: frozenset[Shape]) -> list[Placement] | None:
            if not left:
                return []
            if (state := (left, game.held, game.engine.snapshot.dealt)) in dead_ends:
                return None
            for placement in game.placements():
                if self._is_wanted(placement, left):
                    (after := game.copy()).place(placement)
                    if (rest := search(after, left - {Shape.of(placement.piece)})) is not None:
                        return [placement, *rest]
            dead_ends.add(state)
            return None

        return search(game, frozenset(left))

    def _is_wanted(self, placement: Placement, left: frozenset[Shape]) -> bool:
        is_spin = self.ends_with_spin and placement.piece.kind == "T"
        if is_spin and (len(left) > 1 or placement.spin is Spin.NONE):
            return False
        return Shape.of(placement.piece) in left


PCO = Opener(
    "PCO",
    ("LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"),
    "The perfect clear opener. Build a box on one side and a slope on the other, and keep the I. "
    "With three pieces of the next bag, it can usually fill the gap and empty the well.",
)
OPENERS = (
    PCO,
    Opener(
        "TKI",
        ("...JJJ....", "L..ZZJS...", "LTTTZZSSOO", "LLTIIIISOO"),
        "A T-spin double from the very first bag. It needs an early I, laid flat. "
        "The Z makes the roof, and the T turns in under it last.",
        ends_with_spin=True,
    ),
    Opener(
        "DT Cannon",
        ("....T.....", "...TTTI...", "....SSIZZ.", "OO.SSLIJZZ", "OO.LLLIJJJ"),
        "The base for a T-spin double and then a triple. It is easiest with an early L and S, "
        "or J and Z. Keep the narrow shaft open: the second bag builds the roof over it.",
    ),
    Opener(
        "MKO",
        ("S.....Z..I", "SS...ZZ..I", "JS...ZLOOI", "JJJ.LLLOOI"),
        "A flexible start for an early J or L. It leaves a slot in the shape of a T. "
        "Keep the T, and roof the slot with the second bag for a T-spin double.",
    ),
    Opener(
        "Hachispin",
        ("......Z...", "I....ZZ...", "I.JJJZTTT.", "ILLLJOOTSS", "IL...OOSS."),
        "A T-spin single, one row above the floor. The gaps are there on purpose: "
        "the second bag turns what is left into a T-spin triple.",
        ends_with_spin=True,
    ),
    Opener(
        "Gamushiro",
        ("........L.", "S......IL.", "SS....TILL", "JS.ZZTTIOO", "JJJ.ZZTIOO"),
        "The base for a T-spin triple and then a double. All seven pieces go down at once. "
        "The second bag hangs a roof over the crooked gap.",
    ),
)

"""Check every entry of the opening book against BitBully, an independent solver."""

from bitbully import BitBully, Board

from fourfall.connect4 import Position
from fourfall.connect4.solving import book


def main() -> None:
    agent, unchecked = BitBully(), book.decode(book.PATH.read_bytes())
    total, wrong, layer = len(unchecked), 0, [Position()]
    while layer:  # each entry has a parent in the book, so this reaches them all
        children = []
        for position in layer:
            score = unchecked.pop(book.key_of(position), None)
            if score is not None:
                if score != agent.mtdf(Board(list(position.moves))):
                    wrong += 1
                    print(f"wrong: {position}")
                children += map(position.play, position.legal_moves)
        print(f"{total - len(unchecked):,} of {total:,} checked, {wrong} wrong", flush=True)
        layer = children
    raise SystemExit(1 if wrong or unchecked else 0)


if __name__ == "__main__":
    main()

"""A link as a QR code."""

import io
from functools import lru_cache

QUIET_ZONE = 2  # modules of light border


@lru_cache(maxsize=2)
def modules(text: str) -> list[list[bool]]:
    """Rows from the top, with the border. True is dark."""
    import segno

    code = segno.make_qr(text, error="l")
    return [[bool(module) for module in row] for row in code.matrix_iter(border=QUIET_ZONE)]


def svg(text: str) -> bytes:
    import segno

    picture = io.BytesIO()
    code = segno.make_qr(text, error="l")
    code.save(picture, kind="svg", border=QUIET_ZONE, light="#fff", omitsize=True)
    return picture.getvalue()

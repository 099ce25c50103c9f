"""Bytes to text."""

import math

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""Those that people's editors save, the surest first. The wide ones count only with a byte-order mark."""


def decode(data: bytes) -> str | None:
    """None, if it is not text."""
    from charset_normalizer import from_bytes

    # The library judges prose. Left to rank a few names, it refuses "Seán Ó Sé" and misreads "1. Ann ✓".
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    surest = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    return None if surest is None or "\0" in str(surest) else str(surest)

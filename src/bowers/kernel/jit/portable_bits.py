"""Sets as the bits of a word, in plain Python. In a kernel each of these is one machine instruction."""


def count(word: int) -> int:
    return word.bit_count()


def index(word: int) -> int:
    """The place of the lowest bit."""
    return (word & -word).bit_length() - 1


def length(word: int) -> int:
    """One more than the place of the highest bit."""
    return word.bit_length()


def pext(word: int, mask: int) -> int:
    """The bits of `word` that lie under `mask`, moved together."""
    result, word = 0, word & mask
    while word:
        result |= 1 << count(mask & (word & -word) - 1)
        word &= word - 1
    return result

"""Duplicate matches between bots. The method is in docs/library/arena.md."""

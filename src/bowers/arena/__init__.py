"""Duplicate matches between two bots. The method is in docs/library/arena.md."""

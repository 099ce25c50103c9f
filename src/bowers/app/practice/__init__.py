"""Lessons, puzzles and a player's own record, with no sockets or SQL. See docs/play/practice.md."""

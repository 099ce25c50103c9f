"""Records: a game written down in TOML, so that a person can read it or write one."""

from bowers.records.files import dumps, load, loads, save

__all__ = ["dumps", "load", "loads", "save"]

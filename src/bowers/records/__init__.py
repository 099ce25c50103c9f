"""Records: a game written down in TOML, so that a person can read it or write one."""

from bowers.records.files import load, loads, save
from bowers.records.writing import dumps

__all__ = ["dumps", "load", "loads", "save"]

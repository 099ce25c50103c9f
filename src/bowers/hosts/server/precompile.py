"""Compiling every kernel that a server uses, ahead of time: `python -m bowers.hosts.server.precompile`."""

from bowers.bots import expert
from bowers.coach import grading
from bowers.study import warming
from bowers.system.garbage import collecting_seldom

if __name__ == "__main__":
    with collecting_seldom():
        for prepare in (expert.prepare, grading.prepare, warming.prepare):
            prepare()

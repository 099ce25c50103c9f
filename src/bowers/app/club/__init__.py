"""Club nights and challenges as they are run: who is connected, and their tables on screen."""

from bowers.core.errors import BowersError


class CannotServe(BowersError):
    """The server cannot start."""


class FolderInUse(CannotServe):
    pass

"""What tends to happen after one move and not another, for when no rule of thumb explains it."""

from bowers.coach.reasons.reason import Reason
from bowers.coach.reasons.scene import Scene
from bowers.core.moves import Move

THEME = "judgement"
_NOTICED = 0.02
"""The least difference in a chance that is spoken of."""


def _events(s: Scene) -> dict[str, tuple[float, str]]:
    """For each chance: how much the player should want it, and what it is called."""
    if s.table.maker is not None and not s.undertaken:
        wins, all_five = "you take the point", ("you take every trick", "he takes every trick")
        wanted = {"make": (1, wins), "euchre": (1, wins)}
        return {**wanted, "march": (0.5, all_five[0]), "swept": (-0.5, all_five[1])}
    fails, sweep = "are euchred" if s.euchres else "go down", 0.5 if s.euchres else 0
    made = "the contract" if s.table.trump else "a contract"
    return {
        "make": (1, f"your side makes {made}"),
        "euchre": (1, f"they {fails}"),
        "euchred": (-0.99, f"you {fails}"),
        "concede": (-0.99, f"they make {made}"),
        "march": (sweep, "your side takes every trick"),
        "swept": (-sweep, "they take every trick"),
    }


def difference(s: Scene, good: Move, bad: Move) -> tuple[str, str] | None:
    """The chief one, said of each move: "you are euchred less often", and "... more often"."""
    changes = [
        (weight, s.chance(good, name) - s.chance(bad, name), event)
        for name, (weight, event) in _events(s).items()
        if s.knows(good, name) and s.knows(bad, name)
    ]
    weight, change, event = max(changes, key=lambda each: each[0] * each[1], default=(0, 0, ""))
    if weight * change > 0 and (gap := abs(change)) >= _NOTICED:
        much = "a little " if gap < 0.06 else "far " if gap > 0.25 else ""
        more, less = f"{event} {much}more often", f"{event} {much}less often"
        return (more, less) if weight > 0 else (less, more)
    if s.table.trump and not s.table.misere and s.estimates[good].tricks - s.estimates[bad].tricks >= 0.04:
        return "your side tends to take more tricks", "your side tends to take fewer tricks"
    return None


def reason(s: Scene, good: Move, bad: Move) -> Reason:
    if found := difference(s, good, bad):
        return Reason(
            THEME, f"No rule of thumb settles it, but this way {found[0]}.", f"That way {found[1]}."
        )
    much = "a little " * (s.estimates[good].value - s.estimates[bad].value < 0.06 * s.table.usual_points)
    return Reason(
        THEME,
        f"No rule of thumb settles it, but this comes out {much}better in the long run.",
        f"That comes out {much}worse in the long run.",
    )

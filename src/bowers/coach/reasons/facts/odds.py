"""What the sampled deals measure. A chance that the bot has not measured is never spoken of."""

from math import hypot

from bowers.coach.ranking import Verdict
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.words import how_often
from bowers.core.moves import Move
from bowers.core.table import Kind

_NOTICED, _NOTICED_TRICKS = 0.02, 0.04
"""The least differences that are spoken of."""
_SELDOM_OUTBID = 0.85


def _unless_outbid(s: Scene, move: Move) -> str:
    ours = s.chance(move, "make", "euchred") or 0
    return " unless outbid" if s.view.kind is Kind.BID and ours < _SELDOM_OUTBID else ""


class Makes(Fact):
    move: Move
    least: float = 0

    def told(self, s: Scene) -> str:
        if (success := s.success(self.move)) is None or success < self.least:
            return ""
        may_rise = s.view.kind is Kind.BID and s.table.in_teams and "misere" not in self.move.words
        who = "your side makes its contract" if may_rise else "you make it"
        return f"{who} {how_often(success)}{_unless_outbid(s, self.move)}"


class Fails(Fact):
    move: Move
    least: float = 0

    def told(self, s: Scene) -> str:
        if (success := s.success(self.move)) is None or 1 - success < self.least:
            return ""
        return f"you {s.fails} {how_often(1 - success)}{_unless_outbid(s, self.move)}"


class Riskier(Fact):
    """One call fails more often than another, of the times that it stands."""

    move: Move
    other: Move

    def told(self, s: Scene) -> str:
        mine, others = s.success(self.move), s.success(self.other)
        if mine is None or others is None or others - mine < _NOTICED:
            return ""
        return f"you {s.fails} {_much(others - mine)}more often"


def _has(s: Scene, name: str) -> bool:
    return any(name in each.chances for each in s.estimates.values())


def _events(s: Scene) -> dict[str, tuple[tuple[str, ...], str]]:
    """The chances that each adds up, and what it is called."""
    made = "the contract" if s.table.trump else "a contract"
    they, maker = s.pronouns["they"], "your side makes" if s.has_help else "you make"
    taker = "your side takes" if s.view.kind in (Kind.PLAY, Kind.DISCARD) and s.has_help else "you take"
    return {
        "make": (("make",), f"{maker} {made}"),
        "euchre": (("euchre",), format(they, s.fails)),
        "euchred": (("euchred",), f"you {s.fails}"),
        "concede": (("concede",), f"{they:make} {made}"),
        "outbid": (("concede", "euchre"), "you are outbid"),
        "point": (("make", "euchre") if _has(s, "euchre") else ("make",), "you take the point"),
        "march": (("march",), f"{taker} every trick"),
        "swept": (("swept",), f"{they:take} every trick"),
    }


class Often(Fact):
    move: Move
    event: str
    least: float = 0
    most: float = 2

    def told(self, s: Scene) -> str:
        names, words = _events(s)[self.event]
        chance = s.chance(self.move, *names)
        if chance is None or not self.least <= chance < self.most:
            return ""
        if how_often(chance) == "hardly ever" and words.startswith("you take"):
            return words.replace("you take", "you hardly ever take")
        return f"{words} {how_often(chance)}"


def _much(gap: float) -> str:
    return "a little " if gap < 0.06 else "far " if gap > 0.25 else ""


def _gap(s: Scene, move: Move, other: Move, event: str) -> float:
    mine, others = (s.chance(each, *_events(s)[event][0]) for each in (move, other))
    return 0 if mine is None or others is None else mine - others


class Oftener(Fact):
    """Something happens more often after one move than after another."""

    move: Move
    other: Move
    event: str

    def told(self, s: Scene) -> str:
        gap = _gap(s, self.move, self.other, self.event)
        return f"{_events(s)[self.event][1]} {_much(gap)}more often" if gap >= _NOTICED else ""


class Serves(Fact):
    """The side's aim in the deal is reached more often after one move than after another."""

    move: Move
    other: Move

    def told(self, s: Scene) -> str:
        event = "point" if not s.undertaken else "make" if s.side == "maker" else "euchre"
        return Oftener(self.move, self.other, event).told(s)


class Cost(Fact):
    """The chief way in which a move turns out worse than another."""

    move: Move
    better: Move
    vaguely: bool = False
    """Whether to speak of points or the game, if nothing plainer tells the two apart."""

    def told(self, s: Scene) -> str:
        if self.move not in s.estimates or self.move == self.better:
            return ""
        sweep = 0 if s.table.bid or s.table.every_trick_scores else 0.5
        if s.table.maker is not None and not s.undertaken:
            wanted = {"point": 1, "march": sweep, "swept": -sweep}
        else:
            wanted = {
                "euchred": -1,
                "euchre": 1,
                "make": 0.99,
                "concede": -0.99,
                "march": sweep,
                "swept": -sweep,
            }
        gaps = {event: _gap(s, self.move, self.better, event) for event in wanted}
        event = min(wanted, key=lambda each: wanted[each] * gaps[each])
        if wanted[event] * (gap := gaps[event]) < 0 and abs(gap) >= _NOTICED:
            return f"{_events(s)[event][1]} {_much(abs(gap))}{'more' if gap > 0 else 'less'} often"
        mine, better = s.estimates[self.move], s.estimates[self.better]
        if s.table.trump and not s.table.misere and better.tricks - mine.tricks >= _NOTICED_TRICKS:
            return "you tend to take fewer tricks"
        if not self.vaguely:
            return ""
        if better.points > mine.points:
            return "you score less in the long run"
        return "you do less to win the game" * (better.value > mine.value)


class Overruled(Fact):
    move: Move

    def told(self, s: Scene) -> str:
        if s.verdicts[self.move] is not Verdict.OVERRULED:
            return ""
        mine, best = s.estimates[self.move], next(iter(s.estimates.values()))
        doubt = 2 * hypot(*(each.errors.get("points", 0) for each in (mine, best)))
        scores = "scores" if mine.points - best.points > doubt else "may score"
        return f"{scores} more points, but at this score it does less to win the game"


class AsGood(Fact):
    move: Move

    def told(self, s: Scene) -> str:
        return "about as good" * (s.verdicts[self.move] is Verdict.AS_GOOD)


class WinsMoreGames(Fact):
    move: Move
    other: Move

    def told(self, s: Scene) -> str:
        mine, others = s.chance(self.move, "game"), s.chance(self.other, "game")
        return "gives you a better chance" * (mine is not None and others is not None and mine > others)

"""What the table shows: this trick, the earlier ones, and what they settle."""

from bowers.bots.conventions import discards
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene, finished
from bowers.core.cards import SUIT_NAMES, Card, is_suit
from bowers.core.moves import Move
from bowers.core.table import Kind


class Winning(Fact):
    def told(self, s: Scene) -> str:
        seat, card = s.table.winning
        return f"{s.who(seat)} is winning with {s.count.the(card)}"


class TrickWon(Fact):
    """One of the player's side is winning, and no opponent can take the trick from him."""

    def told(self, s: Scene) -> str:
        seat, card = s.table.winning
        return f"{s.who(seat)} has the trick won" if seat in s.friends and s.count.sure(card) else ""


class CannotBeat(Fact):
    def told(self, s: Scene) -> str:
        best = s.table.winning[1]
        can = any(s.count.ranking.beats(move.card, best) for move in s.view.legal)
        return "" if can else f"you cannot beat {s.count.the(best)}"


class Beats(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, best = s.count, s.table.winning[1]
        return f"{c.your(self.card)} beats {c.the(best)}" * c.ranking.beats(self.card, best)


class Loses(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        c, best = s.count, s.table.winning[1]
        return "" if c.ranking.beats(self.card, best) else f"{c.your(self.card)} does not beat {c.the(best)}"


class Sure(Fact):
    """A card, led or played, that no opponent can beat."""

    card: Card

    def told(self, s: Scene) -> str:
        c = s.count
        leads = not s.table.trick or c.ranking.beats(self.card, s.table.winning[1])
        return f"{c.your(self.card)} is sure to win" if leads and c.sure(self.card) else ""


class Beatable(Fact):
    """By somebody who has still to play. The card may be the player's own, or the one now winning."""

    card: Card
    own: bool = True

    def told(self, s: Scene) -> str:
        c = s.count
        return "" if c.sure(self.card) else f"{(c.your if self.own else c.the)(self.card)} could be beaten"


class ToPlay(Fact):
    """The last of these seats that has not played to the trick."""

    seats: tuple[int, ...]

    def told(self, s: Scene) -> str:
        waiting = [seat for seat in s.count.to_play if seat in self.seats]
        return f"{s.who(waiting[-1])} has still to play" if waiting else ""


class LastOfSide(Fact):
    def told(self, s: Scene) -> str:
        is_last = {*s.friends, *s.strangers}.isdisjoint(s.count.to_play)
        return "nobody on your side plays after you" * (s.has_help and is_last)


class Revokes(Fact):
    card: Card

    def told(self, s: Scene) -> str:
        lawful = s.table.ranking.playable(s.hand, s.table.led, s.table.winning[1])
        return "" if self.card in lawful else f"{s.count.your(self.card)} would be a revoke"


def _taken_and_wanted(s: Scene) -> tuple[int, int] | None:
    """The tricks that the player's side has, and that it needs to make or to defeat the contract."""
    table, sides = s.table, s.view.sides
    if table.maker is None or s.strangers or table.misere:
        return None
    taken = table.tricks_of(seat for seat, side in enumerate(sides) if side == sides[s.seat])
    return taken, table.tricks_needed if sides[
        s.seat
    ] == "maker" else table.hand_size + 1 - table.tricks_needed


def _aim(s: Scene) -> str:
    if not s.undertaken:
        return "win the point"
    if s.side == "maker":
        return "make the contract"
    return f"euchre {s.pronouns['them']}" if s.euchres else "defeat the contract"


class OneMore(Fact):
    def told(self, s: Scene) -> str:
        tricks = _taken_and_wanted(s)
        return f"one more trick will {_aim(s)}" if tricks and tricks[0] + 1 == tricks[1] else ""


class NoTrickYet(Fact):
    """The other side is on its way to a march, which would score more."""

    def told(self, s: Scene) -> str:
        table, tricks = s.table, _taken_and_wanted(s)
        if not tricks or tricks[0] or not s.euchres or s.side == "maker":
            return ""
        assert table.maker is not None
        march, point = (finished(table, table.hand_size - lost)[0].scores[table.maker] for lost in (0, 1))
        return "one trick will stop the march" * (march > point)


class NeedsTheRest(Fact):
    def told(self, s: Scene) -> str:
        if not (tricks := _taken_and_wanted(s)):
            return ""
        taken, wanted = tricks
        if taken + len(s.hand) == wanted:
            return f"it takes every trick that is left to {_aim(s)}"
        marching = s.euchres and s.side == "maker" and wanted <= taken == len(s.table.tricks)
        return "it takes every trick that is left to make a march" * marching


class Settled(Fact):
    """The score will be the same whoever takes the tricks that are left."""

    def told(self, s: Scene) -> str:
        table = s.table
        if s.view.kind is not Kind.PLAY or not s.undertaken or table.called_cards or table.misere:
            return ""
        left = table.hand_size - len(table.tricks)
        ends = (
            table.reckon(won + left * (seat == taker) for seat, won in enumerate(table.won))
            for taker in (s.seat, *s.others)
        )
        return "the result of this deal is settled already" * (len({tuple(end.scores) for end in ends}) == 1)


class MadeTrumps(Fact):
    """The maker is one of these seats."""

    seats: tuple[int, ...]

    def told(self, s: Scene) -> str:
        maker = s.table.maker
        if not s.undertaken or maker not in self.seats or not is_suit(s.table.trump):
            return ""
        if maker in s.friends:
            return f"{'partner' if len(s.friends) == 1 else 'your side'} made trumps"
        return "the other side made trumps" * (s.side == "defender")


class LedEarlier(Fact):
    seats: tuple[int, ...]
    suit: str

    def told(self, s: Scene) -> str:
        leaders = [trick.plays[0][0] for trick in s.table.tricks if trick.led == self.suit]
        seat = next((seat for seat in leaders if seat in self.seats), None)
        return "" if seat is None else f"{s.who(seat)} led {s.count.suit_name(self.suit)} earlier"


class CalledSuit(Fact):
    """The maker's partner is still to be found, and has the best card of this suit."""

    suit: str

    def told(self, s: Scene) -> str:
        c, table = s.count, s.table
        if s.seat != table.maker or not s.strangers or not table.called_cards:
            return ""
        best = table.called_cards[0]
        if c.suit_of[best] != self.suit:
            return ""
        if table.called_card:
            return f"whoever has {c.the(best)} is your partner" * c.twin_is_out(best)
        untouched = all(c.suit_of[card] != self.suit for trick in table.tricks for _, card in trick.plays)
        is_out = untouched and not any(map(c.master, c.held(self.suit)))
        return f"you called {SUIT_NAMES[self.suit]} for a partner" * is_out


class Signals(Fact):
    """A first discard, at a table where that is a signal."""

    move: Move

    def told(self, s: Scene) -> str:
        if s.view.kind is not Kind.PLAY or self.move.card not in discards.would_signal(s.view):
            return ""
        return f"asks your side not to lead {SUIT_NAMES[s.count.suit_of[self.move.card]]}"


class Signalled(Fact):
    seat: int
    suit: str

    def told(self, s: Scene) -> str:
        did = any((each.seat, each.suit) == (self.seat, self.suit) for each in discards.signals(s.view))
        return f"{s.who(self.seat)} threw a {SUIT_NAMES[self.suit][:-1]} as his first discard" * did


class ThirdSeatOrdered(Fact):
    def told(self, s: Scene) -> str:
        table = s.table
        ordered = any(event.act == "order" for event in s.view.log)
        if table.maker is None or not ordered or table.left_of(table.maker) != table.dealer:
            return ""
        if table.maker in s.friends:
            return "partner has ordered from third seat"
        return "third seat has ordered alone" * (table.alone and s.side == "defender")


class AcesAgainstLoner(Fact):
    """Whether the player has more than one side ace, or just one."""

    several: bool

    def told(self, s: Scene) -> str:
        aces = sum(card[0] == "A" and not s.count.is_trump(card) for card in s.hand)
        if not s.table.alone or s.side != "defender" or not aces or (aces > 1) != self.several:
            return ""
        return f"you hold {'more than' if self.several else 'only'} one side ace against a lone hand"

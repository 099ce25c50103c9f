"""Reading on past cards that a file does not know, by trying each that they could be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from bowers.core.cards import Card
from bowers.core.errors import IllegalMove
from bowers.core.words import quoted
from bowers.games.euchre import Euchre
from bowers.records.rebuilding.account import Account, PlayedTricks, Unknown
from bowers.records.rebuilding.placing import CardPlacement

MOST_TRIES = 400
"""For one deal. It is enough for any three unknown cards, when nobody goes alone."""


def placed(account: Account, first_lead: Euchre, pack: Sequence[Card]) -> CardPlacement:
    """The cards placed by the play so far as it is known."""
    table, played = first_lead.copy(), PlayedTricks()
    played.follow(table, account)
    return CardPlacement(account, table, played, pack)


def readings(
    account: Account, first_lead: Euchre, pack: Sequence[Card], most_tries: int
) -> list[CardPlacement]:
    """Every lawful way to fill in the unknown cards; or none, if there are too many to try."""
    found, waiting, tries = [], [placed(account, first_lead, pack)], 0
    refusal = ""
    while waiting:
        placing = waiting.pop()
        if not unknown_in(placing.account):
            found.append(placing)
        for filled in _filled(placing.account, pack):
            if (tries := tries + 1) > most_tries:
                return []
            try:
                waiting.append(placed(filled, first_lead, pack))
            except IllegalMove as error:
                refusal = f" {error}"
    if not found:
        written = quoted(unknown_in(account)[0].written)
        raise IllegalMove(f"No card that {written} could be agrees with the rest of the deal.{refusal}")
    return found


def unknown_in(account: Account) -> list[Unknown]:
    return [card for card in account.plays if isinstance(card, Unknown)]


def _filled(account: Account, pack: Sequence[Card]) -> Iterator[Account]:
    """The account with each card that its first unknown one may be."""
    for number, trick in enumerate(account.tricks):
        for place, unknown in enumerate(trick):
            if isinstance(unknown, Unknown):
                for card in sorted(unknown.may_be.intersection(pack).difference(account.plays)):
                    tricks = [list(each) for each in account.tricks]
                    tricks[number][place] = card
                    yield replace(account, tricks=tricks)
                return


def cut_short(account: Account) -> Account:
    """The account as far as its first unknown card."""
    tricks = []
    for trick in account.tricks:
        tricks.append(list(takewhile(lambda card: not isinstance(card, Unknown), trick)))
        if len(tricks[-1]) < len(trick):
            break
    return replace(account, tricks=tricks, broken_off=True)


def without_unknown_end(account: Account) -> Account | None:
    """The account as far as its last known card, if it goes further."""
    tricks = [list(trick) for trick in account.tricks]
    while tricks and (not tricks[-1] or isinstance(tricks[-1][-1], Unknown)):
        (tricks[-1] or tricks).pop()
    shorter = replace(account, tricks=tricks, broken_off=True)
    return shorter if shorter.plays != account.plays else None


def in_doubt(found: Sequence[CardPlacement]) -> tuple[set[Card], set[int]]:
    """The cards whose place, and the plays (from the first lead) whose card, the readings disagree on."""
    places = [{(card, place) for place, cards in each.at.items() for card in cards} for each in found]
    plays = enumerate(zip(*(each.played.cards for each in found), strict=True))
    return (
        {card for card, _ in set.union(*places) - set.intersection(*places)},
        {n for n, cards in plays if len(set(cards)) > 1},
    )

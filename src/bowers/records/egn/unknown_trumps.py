"""A deal whose turn-up or call the file does not know, as in `Xx` and `x`. Each that it could be is tried."""

from collections.abc import Mapping
from itertools import product, takewhile
from typing import Any, NamedTuple

from bowers.core.cards import SUIT_NAMES, SUITS, Card
from bowers.core.errors import BowersError
from bowers.core.words import listing, quoted
from bowers.games import GAMES
from bowers.records.egn.deals import Json, calls_of, read_deal, turn_ups
from bowers.records.egn.fields import each, get, key
from bowers.records.faults import Fault
from bowers.records.rebuilding.deal import Outlook, outlook
from bowers.records.rebuilding.rules_shown import believed, rules_shown
from bowers.records.rebuilding.unknown_cards import MOST_TRIES

UNKNOWN_CALL = "x"
_FEWEST_TRIES = 20
"""At the unknown cards played, for each turn-up and call. It is enough for any one card."""


class Doubt(NamedTuple):
    """What had to be guessed."""

    signs: dict[str, str]
    """The file's own sign for the "turn_up", the "call", or both."""
    cards: frozenset[Card]
    """Those whose place depends on the guess."""
    remark: str


_NO_DOUBT = Doubt({}, frozenset(), "")


class _Guess(NamedTuple):
    deal: Json
    turn_up: Card
    call: str | None
    outlook: Outlook


def settled(deal: Json, options: Mapping[str, Any], last: bool) -> tuple[Json, Doubt]:
    """The deal with a turn-up and calls that can be read. Only the `last` may be cut short to get them."""
    shown = get(get(deal, "initialState", dict), "upCard", str).strip()
    calls = _forced(deal)
    pack = GAMES["euchre"].table.pack(GAMES["euchre"].configure(4, "modern", options))
    cards = turn_ups(shown, pack)
    suits = [suit.lower() for suit in SUITS] + ["n"] * options["no_trump"]
    ways = list(product(cards, suits if UNKNOWN_CALL in calls else [None]))
    if len(ways) == 1:
        return _with(deal, ways[0][0][1], calls), _NO_DOUBT

    guesses = []
    for (card, sign), suit in ways:
        tried = _with(deal, sign, [suit if suit and call == UNKNOWN_CALL else call for call in calls])
        try:
            account = read_deal(tried, options["joker_suit"]).account
            rules, _ = believed(options, rules_shown([account]))
            found = outlook(account, rules, tries=max(_FEWEST_TRIES, MOST_TRIES // len(ways)))
        except BowersError:
            continue
        guesses.append(_Guess(tried, card, suit, found))
    if not guesses:
        what = (
            f"turn-up that {quoted(shown)} could be" if len(cards) != 1 else 'suit that the call "x" could be'
        )
        raise Fault(f"no {what} agrees with the rest of the deal.")
    scores = {guess.outlook.scores for guess in guesses}
    # Tricks that are left out would be taken as a claim, which cannot be judged on a guess.
    is_claimed = not last and len(guesses) > 1 and len(guesses[0].outlook.scores) > 1
    if len(scores) == 1 and not is_claimed:
        return guesses[0].deal, _doubt(guesses, shown)
    if not last:
        trumps = listing(dict.fromkeys(SUIT_NAMES[guess.outlook.trump or "NT"] for guess in guesses), "or")
        raise Fault(f"its turn-up or call is not known, and the score depends on it. Trumps may be {trumps}.")
    passes = list(takewhile(_is_pass, calls))
    bidding = {"type": "EUCHRE_BIDDING", "calls": passes}
    short, doubt = settled(_replaced(deal, "phases", [bidding]), options, last)
    stop = "The deal is read only as far as the making of trumps, since the score depends on what is unknown."
    return short, doubt._replace(remark=f"{stop} {doubt.remark}".strip())


def _is_pass(call: str) -> bool:
    return call.strip().lower() == "pass"


def _forced(deal: Json) -> list[str]:
    """The calls, with each unknown one that can only be a pass or an order written so."""
    calls, is_played = calls_of(deal)
    said = [n for n, call in enumerate(calls) if not _is_pass(call)]
    is_thrown_in = len(calls) == 8 and not is_played
    for n in said:
        if calls[n].strip().lower() == UNKNOWN_CALL:
            is_pass = n != said[-1] or is_thrown_in
            calls[n] = "Pass" if is_pass else "Order" if n < 4 else UNKNOWN_CALL
    return calls


def _replaced(holder: Json, name: str, value: object) -> Json:
    return {written: value if key(written) == key(name) else old for written, old in holder.items()}


def _with(deal: Json, turn_up: str, calls: list[str]) -> Json:
    start = _replaced(get(deal, "initialState", dict), "upCard", turn_up)
    phases = [_replaced(phase, "calls", calls) for phase in each(deal, "phases", dict, 2)]
    return _replaced(_replaced(deal, "initialState", start), "phases", phases)


def _doubt(guesses: list[_Guess], shown: str) -> Doubt:
    if len(guesses) == 1:
        return _NO_DOUBT
    taken, turned = guesses[0], {guess.turn_up for guess in guesses}
    signs, said = {}, []
    if len(turned) > 1:
        signs["turn_up"] = shown
        said.append(f"the turn-up, which is taken to be {taken.turn_up}")
    if taken.call and len({guess.call for guess in guesses}) > 1:
        signs["call"] = UNKNOWN_CALL
        said.append(f"the call, which is taken to be {SUIT_NAMES[taken.outlook.trump or 'NT']}")
    holders = [set(guess.outlook.played_by.items()) for guess in guesses]
    moved = {card for card, _ in set.union(*holders) - set.intersection(*holders)}
    remark = f"The file does not know {', or '.join(said)}. The deal is not graded."
    return Doubt(signs, frozenset(moved | (turned if len(turned) > 1 else set())), remark)

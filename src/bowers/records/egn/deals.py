"""One deal of an EGN file, as an Account."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bowers.core.cards import ALL_CARDS, JOKER, SAME_COLOUR, SUITS, Card, left_bower, right_bower
from bowers.core.spelling import card_named, letters, split_words
from bowers.core.words import quoted
from bowers.records.egn.fields import each, get, others, value_of
from bowers.records.faults import Fault
from bowers.records.rebuilding.account import Account, Unknown

Json = Mapping[str, Any]

_BIDDING, _PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"
_GENERIC = {"t": "S", "n": "C", "g": "D"}
"""For a deal that names its suits only as trumps, next and green; its second green suit is h."""


class Written(NamedTuple):
    account: Account
    marked_alone: bool
    proposed: str | None
    """The suit that a turned joker is said to propose."""
    remarks: list[str]
    unread: list[str]
    """The keys that are ignored."""


def read_deal(deal: Json, joker_suit: str) -> Written:
    """Its turn-up and calls must have been `settled`."""
    start, (bidding, playing) = get(deal, "initialState", dict), _phases(deal)
    shown, remarks = get(start, "upCard", str).strip(), []
    generic = _is_generic(shown)
    turn_up = _card(shown, None, generic)
    assert isinstance(turn_up, str)
    if generic:
        remarks.append("Its suits have no names, so t is read as spades, n as clubs and g as diamonds.")

    written = [each({"tricks": trick}, "tricks", str, 4) for trick in each(playing, "tricks", list, 5)]
    # The size of a whole trick tells who sat out, whatever the file says.
    alone = marked_alone = get(bidding, "isAlone", bool, False) or get(playing, "isAlone", bool, False)
    if not alone and len(written) > 1 and len(written[0]) == 3:
        alone = True
        remarks.append(
            "Its tricks have three cards, so it is read as a lone hand, which it is not marked as."
        )
    suit = joker_suit if turn_up == JOKER else turn_up[1]
    calls, trump, proposed = _calls(each(bidding, "calls", str, 16), suit, turn_up == JOKER, alone)

    def cards(holder: Json, name: str, most: int) -> list[Card]:
        found = [_card(text, trump, generic) for text in each(holder, name, str, most)]
        return [card for card in found if isinstance(card, str)]

    account = Account(_seat(start, "dealer"), turn_up, calls, joker_suit=proposed or joker_suit)
    for seat, hand in enumerate(each(start, "playerCards", list, 4)):
        account.hands[seat] = cards({"playerCards": hand}, "playerCards", 6)
        if len(hand) == 6 and turn_up not in account.hands[seat]:
            raise Fault(f"playerCards gives seat {seat} six cards.")
    account.undealt = [card for card in cards(start, "kitty", 13) if card != turn_up]
    account.discard = next(iter(cards({"discard": [get(bidding, "discard", str, "")]}, "discard", 1)), None)
    if account.alone and get(bidding, "aloneDefender", int, -1) != -1:
        account.lone_defender = _seat(bidding, "aloneDefender")
    if value_of(playing, "initialLead") is not None:
        account.leader = _seat(playing, "initialLead")
    exchanges = each(bidding, "cardExchanges", dict, 4)
    for exchange in exchanges:
        remarks += _exchange(account, exchange, cards(exchange, "cards", 3))
    account.tricks = [[_card(text, trump, generic) for text in trick] for trick in written]
    unread = [
        *others(deal, "dealNumber initialState phases"),
        *others(start, "dealer upCard playerCards kitty"),
        *others(bidding, "phaseNumber type calls isAlone aloneDefender discard cardExchanges"),
        *others(playing, "phaseNumber type tricks isAlone initialLead"),
        *(name for exchange in exchanges for name in others(exchange, "sender receiver cards")),
    ]
    return Written(account, marked_alone, proposed, remarks, unread)


def _is_generic(turn_up: str) -> bool:
    return len(turn_up) == 2 and turn_up[1] in _GENERIC


def turn_ups(shown: str, pack: Sequence[Card]) -> list[tuple[Card, str]]:
    """Each card that the file's upCard may be, with how the file would have written it."""
    generic = _is_generic(shown)
    card = _card("Jx" if shown in ("L", "R") else shown, None, generic)
    if isinstance(card, str):
        return [(card, shown)]
    # A joker would bring rules of its own, on no evidence.
    cards = [one for one in reversed(pack) if one in card.may_be and one != JOKER]
    return [(one, one[0] + shown[1] if generic else one) for one in cards]


def calls_of(deal: Json) -> tuple[list[str], bool]:
    """The calls as written, and whether any card is played after them."""
    bidding, playing = _phases(deal)
    return each(bidding, "calls", str, 16), any(each(playing, "tricks", list, 5))


def _phases(deal: Json) -> tuple[Json, Json]:
    by_type: dict[str, Json] = {}
    for phase in each(deal, "phases", dict, 2):
        kind = get(phase, "type", str).strip().upper()
        if kind not in (_BIDDING, _PLAY):
            raise Fault(f"it has a phase of type {quoted(kind)}, which Bowers does not have.")
        if by_type.setdefault(kind, phase) is not phase:
            raise Fault(f"it has two phases of type {kind}.")
    return by_type.get(_BIDDING, {}), by_type.get(_PLAY, {})


def _seat(holder: Json, name: str) -> int:
    if (seat := get(holder, name, int)) not in range(4):
        raise Fault(f"{name} must be a seat from 0 to 3, not {quoted(seat)}.")
    return seat


def _calls(
    written: list[str], suit: str, joker: bool, alone: bool
) -> tuple[list[str], str | None, str | None]:
    """The calls as our moves, the trump suit, and any suit named for a turned joker."""
    for n, text in enumerate(written):
        word = "".join(split_words(text[:40]))
        if word == "pass":
            continue
        named, orders = "NT" if word == "n" else letters([word]), word in ("order", "pickup", "alone", "call")
        if not orders and named not in (*SUITS, "NT"):
            raise Fault(f"the call {quoted(text)} is no pass, and does not say what was made trumps.")
        if late := [later for later in written[n + 1 :] if later.strip().lower() != "pass"]:
            raise Fault(f"a call comes after trumps are made: {quoted(late[0])}, after {quoted(text)}.")
        passes, lone = ["pass"] * n, " alone" if alone or word == "alone" else ""
        if orders or (named == suit and n < 4 and not joker):
            return [*passes, f"order{lone}"], suit, None
        if named in SUITS and n < 4 and joker:
            return [*passes, f"order{lone}"], named, named
        return [*passes, f"make {named}{lone}"], named, None
    return ["pass"] * len(written), None, None


def _exchange(account: Account, exchange: Json, known: list[Card]) -> list[str]:
    """Note an exchange in the account. The result is a remark, if it cannot be."""
    count, receiver = len(get(exchange, "cards", list, [])), _seat(exchange, "receiver")
    sender, maker = get(exchange, "sender", int, -1), account.maker
    if len(known) < count == 3:
        return [f"Seat {receiver} goes under for cards that are not known, which is passed over."]
    if count == 3 and sender in (-1, receiver) and account.went_under is None:
        account.went_under, account.taken_from_under = receiver, known
    elif count == 3 and sender == account.went_under and not account.laid_under:
        account.laid_under = known
    elif count == 1 and maker is not None and receiver % 2 == maker % 2 and sender in (-1, maker, maker ^ 2):
        gift = receiver == maker and sender != maker
        if account.partners_best if gift else account.made_room:
            raise Fault("it has more than one card of partner's best.")
        if gift:
            account.partners_best = next(iter(known), None)
        else:
            account.made_room, account.room_first = next(iter(known), None), not account.partners_best
    elif count:
        raise Fault("it has an exchange of cards that is neither one going under nor partner's best.")
    return []


def _card(text: str, trump: str | None, generic: bool) -> Card | Unknown:
    text = text.strip()
    suited = trump if trump in SUITS else None
    if text == "B":
        return JOKER
    if text in ("L", "R") and suited:
        return left_bower(suited) if text == "L" else right_bower(suited)
    if not text.strip("?Xx") or text in ("L", "R"):
        return Unknown(text, frozenset(ALL_CARDS))
    if len(text) == 2 and (text[0] in "Xx?" or text[1] in "Xx?tng"):
        may_be = _may_be(text[0].upper().replace("N", "9"), text[1], suited, generic)
        if may_be:
            return min(may_be) if len(may_be) == 1 else Unknown(text, may_be)
    elif card := card_named(letters(split_words(text[:40])).replace("N", "9")):
        return card
    raise Fault(f"{quoted(text)} is not a card.")


def _may_be(rank: str, suit: str, trump: str | None, generic: bool) -> frozenset[Card]:
    if generic and suit in _GENERIC:
        suits = {_GENERIC[suit]}
    elif suit in "tng" and trump:
        colour = {"t": {trump}, "n": {SAME_COLOUR[trump]}}
        suits = colour.get(suit, set(SUITS) - {trump, SAME_COLOUR[trump]})
    else:
        suits = set(SUITS) if suit in "Xx?tng" else {letters(split_words(suit))}
    cards = {card for card in ALL_CARDS if card[1] in suits and rank in ("X", "?", card[0])}
    # An unknown trump may be one that is not printed with that suit.
    honours = {JOKER, left_bower(trump)} if trump and rank in "X?" and trump in suits else set()
    return frozenset(cards | honours)

"""A deal of euchre in PTN."""

from typing import Any

from bowers.core.cards import JOKER, SUITS, Card
from bowers.core.errors import IllegalMove
from bowers.core.words import listing, quoted
from bowers.records.faults import Fault
from bowers.records.import_gaps import Gaps
from bowers.records.ptn.rules import PtnRules
from bowers.records.ptn.tags import SEATS, PtnFile, plain_call
from bowers.records.rebuilding.account import Account
from bowers.records.rebuilding.deal import rebuild
from bowers.records.rebuilding.rules_shown import needs_gift_first, rules_shown


def read_deal(file: PtnFile, rules: PtnRules) -> tuple[dict[str, Any], Gaps]:
    turn_up, undealt = _stock(file)
    account = Account(file.dealer, turn_up, [], file.hands(), undealt, tricks=file.tricks(), by_seat=True)
    calls = file.calls()
    if turn_up == JOKER:
        calls = _at_turned_joker(calls, account, rules)
    _auction(file, calls, account)
    if account.alone and account.lone_defender is None:
        account.lone_defender = _plays_alone_against(account)
    if account.plays:
        account.leader = file.get("Play").seat
    rules.remarks += _exchanges(file, account)
    rules.believe(rules_shown([account]))
    if rules.options["partners_best"] and needs_gift_first(account):
        rules.options["best_first"] = True
    account.leader = None  # Any game's is checked in one place.
    rebuilt = rebuild(account, rules.options, last=True)
    rules.remarks += rebuilt.remarks
    return rebuilt.deal, rebuilt.gaps


def _stock(file: PtnFile) -> tuple[Card, list[Card]]:
    taken = [tag for tag in file.all("CardsAdded") if len(tag.cards) == 1]
    top = file.find("UpCard") or file.find("Undealt") or next(iter(taken), None)
    if not top or not top.cards:
        raise Fault("it is PTN, but has no Undealt tag to show the card turned up.")
    undealt = file.find("Undealt") or top
    return top.cards[0], [card for card in undealt.cards if card != top.cards[0]]


def _at_turned_joker(
    calls: list[tuple[int, str]], account: Account, rules: PtnRules
) -> list[tuple[int, str]]:
    """Note the suit that it is taken up for. The result is the calls, with a place for each seat."""
    named = [plain_call(call).removesuffix("ALONE") for _, call in calls[:4]]
    account.joker_suit = next((suit for suit in named if suit in SUITS), rules.options["joker_suit"])
    if calls and calls[0][0] == account.dealer and named[0] in SUITS:
        rules.believe({"benny": True})
        return [*(((account.dealer + n) % 4, "Pass") for n in (1, 2, 3)), *calls]
    if not rules.options["benny"]:
        rules.believe({"joker_suit": account.joker_suit})
    return calls


def _auction(file: PtnFile, calls: list[tuple[int, str]], account: Account) -> None:
    proposed = account.joker_suit if account.turn_up == JOKER else account.turn_up[1]
    for seat, written in calls:
        call, n = plain_call(written), len(account.calls)
        suit, alone = call.removesuffix("ALONE"), " alone" * call.endswith("ALONE")
        if call == "MISDEAL":
            if seat not in account.worthless:
                raise IllegalMove(
                    f"{SEATS[seat]} calls a misdeal, with neither a farmer's hand nor ace, no face."
                )
            account.misdeal_by, account.calls = [seat], []
            break
        if account.maker is not None:
            if suit in ("DEFEND", "") and alone:
                account.lone_defender = seat
            elif call not in ("PASS", "DEFEND"):
                raise IllegalMove(f"{SEATS[seat]} calls {quoted(written)} after trumps are made.")
        elif seat != (account.dealer + 1 + n) % 4:
            dealer = SEATS[account.dealer]
            raise file.get("Auction").fault(f"{SEATS[seat]} calls out of turn, if the dealer is {dealer}.")
        elif call == "PASS":
            account.calls.append("pass")
        else:
            ordered = n < 4 and suit in (proposed, "ORDER", "")
            account.calls.append(f"order{alone}" if ordered else f"make {suit}{alone}")


def _plays_alone_against(account: Account) -> int | None:
    """The one defender who plays, if whole tricks have only two cards."""
    seats = {seat for trick in account.tricks for seat, card in enumerate(trick) if card}
    defenders = [seat for seat in seats if seat != account.maker]
    return defenders[0] if len(account.tricks) > 1 and len(defenders) == 1 else None


def _exchanges(file: PtnFile, account: Account) -> list[str]:
    """Note the cards that change hands. The result is a remark on each tag that has no place in the deal."""
    unplaced = []
    for tag in [*file.all("CardsAdded"), *file.all("CardsRemoved"), *file.all("CardsPassed")]:
        match tag.name.lower(), tag.cards:
            case _, []:
                pass
            case "cardsadded", [card] if (tag.seat, card) == (account.dealer, account.turn_up):
                pass
            case "cardsadded", [_, _, _] if account.went_under is None:
                account.went_under, account.taken_from_under = tag.seat, tag.cards
            case "cardsremoved", [_, _, _] if account.went_under == tag.seat and not account.laid_under:
                account.laid_under = tag.cards
            case "cardsremoved", [card] if tag.seat == account.dealer and not account.discard:
                account.discard = card
            case "cardsremoved" | "cardspassed", [card] if (
                tag.seat == account.maker and not account.made_room
            ):
                account.made_room = card
            case "cardspassed", [card] if tag.seat ^ 2 == account.maker and not account.partners_best:
                account.partners_best = card
            case _:
                unplaced.append(f"{tag.name} {quoted(tag.value)}")
    return [f"The deal has no place for {listing(unplaced[:8])}, which is passed over."] * bool(unplaced)

"""Writing Euchre Game Notation, version 1.4. What an imported game's file did not say stays unsaid."""

import json
import re
from collections import defaultdict
from datetime import datetime
from typing import Any

from bowers.core.cards import JOKER, Card
from bowers.core.errors import BadRecord
from bowers.core.setup import Deal
from bowers.core.state import State, deals_of
from bowers.games.euchre import Euchre
from bowers.records.egn.fields import FILE_TYPE
from bowers.records.egn.reading import ABOUT, MOST_DEALS
from bowers.records.egn.ruleset import LONER_LEADS, PACKS, SWITCHES, read_options
from bowers.records.egn.unknown_trumps import UNKNOWN_CALL
from bowers.records.egn.unnamed_rules import described, refuse_if_misread
from bowers.records.import_gaps import PROPOSAL, Gaps, gaps_of, noted

_LONGEST_NAME = 64


def dumps_egn(state: State) -> str:
    deals, options, gaps = deals_of(state), state.options, gaps_of(state)
    if (state.game, state.players) != ("euchre", 4):
        raise BadRecord("EGN holds only euchre for four.")
    if len(deals) > 1 and not deals[-1].cards.moves and not deals[-2].table.misdealt:
        deals.pop()  # Dealt, and no more.
    first = deals[0].table
    if len(deals) > MOST_DEALS:
        raise BadRecord(f"EGN holds at most {MOST_DEALS} deals.")
    if options["deals"]:
        options["deals"] = int(options["deals"]) - first.counted + 1
    # EGN allows just one way for a game to end, so keep the one that this game met or may meet.
    by_deals = options["deals"] and not 0 < int(options["target"]) <= max(state.scores)
    if not by_deals and not options["target"]:
        raise BadRecord("EGN needs a game that ends: one with a target or a number of deals.")
    ruleset = {theirs: options[ours] for theirs, ours in SWITCHES.items()}
    del ruleset["winning_score" if by_deals else "num_deals"]
    ruleset["min_rank"] = next(rank for rank, pack in PACKS.items() if pack == options["pack"])
    ruleset["loner_lead"] = next(
        theirs for theirs, ours in LONER_LEADS.items() if ours == options["loner_lead"]
    )
    ruleset["farmers"] = options["farmers_hand"] or options["ace_no_face"]
    refuse_if_misread(state)
    metadata = {
        **_about(state, ruleset, gaps),
        "players": [name[:_LONGEST_NAME] for name in state.names or [f"Seat {seat}" for seat in range(4)]],
        "initialScore": first.scores_before[:2],
        **({"finalScore": state.scores[:2]} if state.over else {}),
        "ruleset": ruleset,
    }
    half_seen = _half_seen(state)
    written = [
        _deal(n, deal, gaps.get(deal.table.number, Gaps()), half_seen.get(deal.table.number, {}))
        for n, deal in enumerate(deals)
    ]
    file = {"fileType": FILE_TYPE, "version": "1.4", "metadata": metadata, "deals": written}
    return json.dumps(file, indent=2, ensure_ascii=False) + "\n"


def _about(state: State, ruleset: dict[str, Any], gaps: dict[int, Gaps]) -> dict[str, str]:
    kept = noted(state, "about", dict)
    about = {name: kept[name][:most] for name, most in ABOUT.items() if isinstance(kept.get(name), str)}
    if date := _date(about.pop("date", "")):
        about["date"] = date
    unsaid = ["target", "deals", *["joker_suit"] * any(PROPOSAL in each.moves for each in gaps.values())]
    as_read = read_options(ruleset, {})
    unnamed = {k: value for k, value in state.options.items() if value != as_read[k] and k not in unsaid}
    if description := described(about.get("description", ""), unnamed, ABOUT["description"]):
        about["description"] = description
    return about


def _date(written: str) -> str | None:
    """As EGN has it, which is always with a time. A day alone is given its first minute."""
    try:
        # PTN parts the day with full stops.
        moment = datetime.fromisoformat(re.sub(r"^(\d{4})\.(\d\d)\.", r"\1-\2-", written.strip()))
    except ValueError:
        return None
    return moment.isoformat().replace("+00:00", "Z")


Signs = dict[int | str, str]
"""What a game's own file wrote for what it did not know: by move, or under "turn_up" or "call"."""


def _half_seen(state: State) -> dict[int, Signs]:
    """By deal."""
    signs: dict[int, Signs] = defaultdict(dict)
    for entry in noted(state, "half_seen", list):
        match entry:
            case {"deal": int(deal), "move": int(move), "card": str(card)}:
                signs[deal][move] = _sign(card)
            case {"deal": int(deal), **rest}:
                signs[deal] |= {"turn_up": _sign(str(rest["turn_up"]))} if "turn_up" in rest else {}
                signs[deal] |= {"call": UNKNOWN_CALL} if "call" in rest else {}
    return signs


def _sign(card: str) -> str:
    return card if re.fullmatch("[7-9NTJQKAX][shcdxtng]", card) else "Xx"


def _card(card: Card) -> str:
    return "B" if card == JOKER else card[0] + card[1].lower()


def _deal(number: int, deal: Deal, gaps: Gaps, half_seen: Signs) -> dict[str, Any]:
    table, cards = deal
    assert isinstance(table, Euchre)
    bidding: dict[str, Any] = {
        "phaseNumber": 0,
        "type": "EUCHRE_BIDDING",
        "calls": [],
        "isAlone": table.alone,
    }
    exchanges: list[dict[str, Any]] = []
    tricks: list[list[str]] = [[]]
    n, made, to_discard = -1, False, table.taken_up
    for event in cards.events:
        n += event.move is not None
        shown = [_card(card) for card in event.cards]
        dealers_own = to_discard and event.act == "discard"
        to_discard = to_discard and not dealers_own
        match event.act:
            case "under":
                exchanges.append({"receiver": event.seat, "cards": shown})
            case "play" if n in half_seen:
                tricks[-1].append(half_seen[n])
            case "trick":
                tricks.append([])
            case _ if n in gaps.moves:
                pass
            case "order" if table.named_blind:
                # EGN knows the maker only by his place in the calls.
                bidding["calls"] = ["Pass"] * 3 + [
                    "Order" if PROPOSAL in gaps.moves else table.named_blind.lower()
                ]
                made = True
            case "order" if table.turn_up == JOKER and table.trump and PROPOSAL not in gaps.moves:
                # EGN has nowhere else to say which suit the joker proposed.
                bidding["calls"].append(table.trump.lower())
                made = True
            case "make" if "call" in half_seen:
                bidding["calls"].append(UNKNOWN_CALL)
                made = True
            case "pass" | "order" | "make" if event.move and not made:
                bidding["calls"].append(
                    event.move.words[0][0].lower() if event.act == "make" else event.act.title()
                )
                made = event.act != "pass"
            case "discard" if dealers_own:
                bidding["discard"] = shown[0]
            case "discard" | "give":
                exchanges.append({"sender": event.seat, "receiver": (event.seat + 2) % 4, "cards": shown})
            case "defend":
                bidding["aloneDefender"] = event.seat
            case "play":
                tricks[-1] += shown
    if exchanges:
        bidding["cardExchanges"] = exchanges
    hands = [
        [_card(card) for card in table.arrange(hand) if card not in gaps.cards] for hand in cards.layout.hands
    ]
    turn_up = half_seen.get("turn_up") or _card(table.turn_up)
    playing = {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [trick for trick in tricks if trick]}
    return {
        "dealNumber": number,
        "initialState": {"dealer": table.dealer, "upCard": turn_up, "playerCards": hands},
        "phases": [bidding] * bool(bidding["calls"] or exchanges) + [playing] * bool(tricks[0]),
    }

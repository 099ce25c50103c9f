"""Reading one deal in PTN, and checking the tags that only repeat what its play shows."""

import re
from typing import Any

from bowers.core.cards import LOW, SUIT_NAMES
from bowers.core.contract import Contract
from bowers.core.errors import BowersError
from bowers.core.state import State, deals_of
from bowers.core.words import listing, quoted
from bowers.games import GAMES
from bowers.records.faults import Fault
from bowers.records.import_gaps import as_notes
from bowers.records.pasting import ignored_text, straightened
from bowers.records.ptn import auction, turn_up
from bowers.records.ptn.rules import read_rules
from bowers.records.ptn.tags import SEATS, PtnFile, plain_call
from bowers.records.reading import replayed

LONGEST = 100_000
_MARK = re.compile(
    r'^[ \t>]*+(?:% *P[TB]N\b|\[(?:Event|GameCode|Deal|Dealer) ++")', re.MULTILINE | re.IGNORECASE
)
_GAME_BY_HAND = {5: "Euchre", 6: "Euchre", 10: "FiveHundred"}
_READ = (
    "Event UTCDate UTCTime LocalDateTime Date GameCode GameOptionsJson GameScores North East South West "
    "Dealer Deal Undealt UpCard Declarer Contract Auction CardsAdded CardsRemoved CardsPassed Play"
)


def looks_like(text: str) -> bool:
    # A record of ours could have such a line only inside a long string.
    start = straightened(text[:LONGEST])
    return bool(_MARK.search(start)) and not re.search(r"(?mi)^game *+=", start)


def read(text: str) -> State:
    if len(text) > LONGEST:
        raise Fault(f"it is over the limit of {LONGEST:,} characters for a deal in PTN.")
    file = PtnFile(text)
    code, given = file.find("GameCode"), file.find("GameOptionsJson")
    game = code.value if code else _game_dealt(file)
    try:
        rules = read_rules(game, given.value if given else "{}")
    except Fault as fault:
        raise (given or code or file.get("Deal")).fault(str(fault)) from None
    try:
        deal, gaps = (auction if _bids(rules.game) else turn_up).read_deal(file, rules)
    except BowersError as error:
        # A line of the play that could not be read makes the next seem wrong.
        raise Fault(" ".join([f"{error}{rules.excuse}", *ignored_text(file.aside)])) from None
    names = [re.sub(r" \([^()]*\)$", "", tag.value) if (tag := file.find(seat)) else seat for seat in SEATS]
    record = {
        "game": rules.game,
        "preset": rules.preset,
        "options": rules.options,
        "names": names,
        "deal": [deal],
    }
    state = replayed({**record, "scores": _scores_before(file, record, rules.remarks)})
    remarks = rules.remarks + _contradictions(file, state) + ignored_text(file.aside)
    if unread := [tag.name for tag in file.tags if tag.name.lower() not in _READ.lower().split()]:
        remarks.append(f"What the file has under {listing(map(quoted, unread[:8]))} is passed over.")
    about = {"title": file.find("Event"), "date": file.find("UTCDate") or file.find("Date")}
    kept = {name: tag.value for name, tag in about.items() if tag and tag.value.isprintable()}
    time = file.find("UTCDate") and file.find("UTCTime")
    if "date" in kept and time and re.fullmatch(r"\d\d:\d\d(:\d\d)?", time.value):
        kept["date"] += f"T{time.value}Z"
    return state.replace(notes=as_notes("PTN", remarks, {1: gaps}, about=kept))


def _bids(game: str) -> bool:
    return "bid" in GAMES[game].table.verbs


def _game_dealt(file: PtnFile) -> str:
    *_, second, size = sorted(map(len, file.hands()))
    if size == second and size in (6, 12):
        return "BidEuchre"
    if size not in _GAME_BY_HAND:
        raise file.get("Deal").fault(
            f"it has no GameCode, and hands of {size} cards are neither euchre's nor five hundred's."
        )
    return _GAME_BY_HAND[size]


def _contradictions(file: PtnFile, state: State) -> list[str]:
    table, cards = deals_of(state)[0]
    contract, remarks = table.contract, []
    if (tag := file.find("Contract")) and plain_call(tag.value) not in _spellings(contract):
        made = f"makes it {_in_words(contract)}" if contract else "makes none"
        remarks.append(
            f"The Contract tag says {quoted(tag.value)}, but the auction {made}. The auction is believed."
        )
    leader = next((event.seat for event in cards.events if event.act == "play"), None)
    # A player who sits out may still head the columns.
    seats = {"Declarer": (contract and contract.maker, "won the auction"), "Play": (leader, "leads")}
    for name, (seat, does) in seats.items():
        tag = file.find(name)
        if tag and contract and seat is not None and tag.seat not in (seat, *contract.out * (name == "Play")):
            remarks.append(f"The {name} tag says {SEATS[tag.seat]}, but it is {SEATS[seat]} who {does}.")
    return remarks


def _spellings(contract: Contract | None) -> list[str]:
    """The calls that make a contract."""
    if contract is None:
        return ["PASS"]
    if contract.misere:
        return [f"{'OPEN' * contract.open}MISERE"]
    trump = auction.LOW_IN_PTN if contract.trump == LOW else contract.trump
    if contract.alone:
        return [f"{trump}{how}" for how in ("ALONE", "CALL1", "CALL2", "CALL3")]
    return [f"{contract.tricks if contract.value else ''}{trump}"]


def _in_words(contract: Contract) -> str:
    return contract.name if contract.value else SUIT_NAMES[contract.trump] + ", alone" * contract.alone


def _scores_before(file: PtnFile, record: dict[str, Any], remarks: list[str]) -> list[int]:
    """GameScores is the score when the file was made, so it includes a deal that has been played out."""
    if not file.find("GameScores"):
        return [0] * 4
    tag = file.get("GameScores")
    first, written = tag.split()
    if not re.fullmatch(r"(-?\d{1,6} ){4}", " ".join(written.split()) + " "):
        raise tag.fault("GameScores must be four numbers.")
    now = [int(written.split()[(seat - first) % 4]) for seat in range(4)]
    before = [score - gain for score, gain in zip(now, replayed(record).scores, strict=True)]
    for scores in (before, now):
        if min(scores) >= 0 or _bids(record["game"]):
            try:
                replayed({**record, "scores": scores})
            except Fault:
                continue
            if scores != before:
                remarks.append(
                    "The file's GameScores cannot include this deal, so it is the score before it."
                )
            return scores
    remarks.append("The file's GameScores cannot be the score at this deal, so the game starts from nothing.")
    return [0] * 4

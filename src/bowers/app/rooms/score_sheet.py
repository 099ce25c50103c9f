"""A table's score sheet, with each deal credited to those who played it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from bowers.app.protocol.view import Result
from bowers.app.rooms.move_credit import Proxy, for_people
from bowers.app.rooms.settings import RoomSettings
from bowers.records.proxies import sentence

EARLIER_PLAYER = "an earlier player"


def credited(sheet: Sequence[Result], made: Sequence[Proxy], settings: RoomSettings) -> list[Result]:
    """`sheet` is the latest results, or all of them."""
    shown = takewhile(lambda each: each.deal >= sheet[0]["deal"], reversed(made)) if sheet else ()
    moves: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
    for deal, _, step in for_people(shown, settings):
        if step.agent != "claim" and step.version > settings.seats[step.seat].took_over:
            moves[deal][step.seat, step.agent] += len(step.moves)
    return [_credited(result, moves[result["deal"]], settings) for result in sheet]


def _credited(result: Result, moves: Counter[tuple[int, str]], settings: RoomSettings) -> Result:
    deal, earlier, remarks = result["deal"], {}, []
    for number, seat in enumerate(settings.seats):
        if seat.since > deal:
            earlier[number] = EARLIER_PLAYER if seat.took_over else settings.names_in(deal)[number]
        elif seat.since == deal and seat.took_over:
            remarks.append(f"{{{number}}} took over from {EARLIER_PLAYER} in this deal.")
    remarks += [f"{sentence(agent, count, f'{{{seat}}}')}." for (seat, agent), count in sorted(moves.items())]
    result = renamed(result, earlier)
    return {**result, "remarks": remarks} if remarks else result


def renamed(result: Result, names: Mapping[int, str]) -> Result:
    """With these written out, where a seat's mark would show the name of someone who came later."""
    if not names:
        return result

    def told(text: str) -> str:
        text = re.sub(r"\{(\d+)\}", lambda mark: names.get(int(mark[1]), mark[0]), text)
        return text[:1].upper() + text[1:]

    return {
        **result,
        "summary": told(result["summary"]),
        "awards": [{**award, "says": told(award["says"])} for award in result["awards"]],
    }

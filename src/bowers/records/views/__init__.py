"""From a view's JSON back to a View. `View.from_json` is the way in."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from bowers.core.chain import Chain
from bowers.core.errors import BadRecord
from bowers.core.setup import Setup, read_names
from bowers.core.table import Award, Result
from bowers.core.view import View
from bowers.games import find_game
from bowers.records.views import cards, tiles

_CHECKED = ("seat", "turn", "phase", "legal", "hand", "hand_sizes", "table", "scores", "winners")


def read_view(data: object, earlier: View | None = None) -> View:
    if not isinstance(data, Mapping):
        raise BadRecord(f"A view is a dictionary, as `json.loads` gives it, not {type(data).__name__}.")
    try:
        view = _rebuilt(data, earlier)
        again = view.to_json(results=0)
        wrong = [key for key in _CHECKED if again[key] != data[key]]
    except KeyError as error:
        raise BadRecord(
            f"That is not a whole view: it lacks {error}, or has it in the wrong place."
        ) from error
    except (AssertionError, AttributeError, IndexError, StopIteration, TypeError, ValueError) as error:
        raise BadRecord("That is not a view that the rules can lead to.") from error
    if wrong:
        raise BadRecord(f"The view's {wrong[0]} does not follow from its log.")
    return view


def _rebuilt(data: Mapping[str, Any], earlier: View | None) -> View:
    game = find_game(data["game"])
    options = game.configure(data["players"], data["preset"], data["options"])
    setup = Setup(game, options, 0, read_names(data["names"], options.players))
    seat, number = data["seat"], data["deal"]
    if not {data["dealer"], 0 if seat is None else seat} <= set(range(options.players)):
        raise ValueError
    sheet = [_result(row) for row in data["sheet"] if row["deal"] < number]
    awards = [Award.from_json(each) for each in data["awards"]]
    before = tuple(
        score - sum(award.points for award in awards if place in award.seats)
        for place, score in enumerate(data["scores"])
    )
    table = game.table(options, number, data["dealer"], before)
    dealers = [*(row.dealer for row in sheet), table.dealer]
    if misdeals := sum(one == after for one, after in pairwise(dealers)):
        table.misdeals = misdeals
    holdings = cards.follow(table, data, earlier) if table.has_tricks else tiles.lay_out(table, data)
    to_move = not table.finished and table.turn == seat
    legal = table.phase.legal(table, holdings.places[seat]) if to_move else ()
    return View(setup, table, holdings, Chain.of(sheet), seat, legal)


def _result(row: Mapping[str, Any]) -> Result:
    awards = tuple(map(Award.from_json, row["awards"]))
    return Result(row["deal"], row["dealer"], row["summary"], awards, tuple(row["scores"]))

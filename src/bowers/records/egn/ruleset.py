"""EGN's ruleset as our options, and the rules of its that we do not have."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from bowers.core.errors import BadOptions
from bowers.core.state import State, deals_of
from bowers.core.words import quoted
from bowers.games import GAMES
from bowers.games.euchre import Euchre
from bowers.records.egn.fields import get, key, value_of
from bowers.records.faults import Fault

SWITCHES = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "defend_alone": "defend_alone",
    "partners_best": "partners_best",
    "go_under": "going_under",
    "joker": "joker",
    "allow_no_trump": "no_trump",
    "winning_score": "target",
    "num_deals": "deals",
    "loner_march_score": "lone_march",
    "farmers": "farmers_hand",
    "loner_euchred_score": "loner_euchred",
}
"""EGN's names for rules, and ours."""
PACKS = {9: 24, 8: 28, 7: 32}
LONER_LEADS = {"LEFT_OF_DEALER": "dealer", "LEFT_OF_LONER": "loner"}
_READ_APART = ("min_rank", "loner_lead", "num_players", "fast_break", "four_trick_tokens")
_TOKENS_TO_A_POINT = 4


def read_options(ruleset: Mapping[str, Any], unnamed: Mapping[str, Any]) -> dict[str, Any]:
    """`unnamed` is the options that the file gives in our own words."""
    known = {key(theirs): ours for theirs, ours in SWITCHES.items()}
    options: dict[str, Any] = {"target": 0} if get(ruleset, "num_deals", int, 0) else {}
    for name, value in ruleset.items():
        if key(name) in known and value is not None:
            options[known[key(name)]] = value
        elif key(name) not in map(key, _READ_APART) and value not in (None, False):
            raise _lacking(quoted(name) + ("" if value is True else f" = {quoted(value)}"))
    if (players := get(ruleset, "num_players", int, 4)) != 4:
        raise Fault(f"its num_players is {quoted(players)}, and only four-hand EGN can be read.")
    rank, lead = get(ruleset, "min_rank", int, 9), get(ruleset, "loner_lead", str, "LEFT_OF_DEALER").upper()
    if rank not in PACKS:
        raise _lacking(f"min_rank = {quoted(rank)}")
    if lead not in LONER_LEADS:
        raise _lacking(f"loner_lead = {quoted(lead)}")
    # Going under is on if a deal shows it, so a pack that we cannot do it with is no bar until then.
    options |= {"pack": PACKS[rank], "loner_lead": LONER_LEADS[lead]}
    if rank != 9 or get(ruleset, "joker", bool, False):
        options.pop("going_under", None)
    options["best_first"] = options.get("partners_best", False)
    try:
        return dict(GAMES["euchre"].configure(4, "modern", {**options, **unnamed}).chosen())
    except BadOptions as error:
        raise Fault(f"its ruleset cannot be played: {error}") from None


def _lacking(rule: str, *path: str | int) -> Fault:
    return Fault(f"it is played with the rule {rule}, which Bowers does not have.", *path)


def rules_left_out(ruleset: Mapping[str, Any], state: State) -> list[str]:
    """Remarks on the rules that the game is read without. One that would change the score is a fault."""
    on = [name for name in ("fast_break", "four_trick_tokens") if get(ruleset, name, bool, False)]
    tokens: Counter[tuple[int, ...]] = Counter()
    for i, (table, _) in enumerate(deals_of(state)):
        assert isinstance(table, Euchre)
        taken = [trick.winner in table.makers for trick in table.tricks]
        tokens[table.makers] += (len(taken), sum(taken), table.alone) == (5, 4, False)
        if "fast_break" in on and taken == [False, False, True, True, True]:
            raise _lacking('"fast_break"', "deal", i)
        if "four_trick_tokens" in on and tokens[table.makers] == _TOKENS_TO_A_POINT:
            raise _lacking('"four_trick_tokens"', "deal", i)
    if value_of(ruleset, "go_under") is True and not state.options["going_under"]:
        on.append("go_under")
    return [f'The game is read without the rule "{name}", which changes none of its deals.' for name in on]

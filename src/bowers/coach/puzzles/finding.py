"""Finding puzzles in games that bots play against each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count as counting

from bowers.bots.estimate import Estimate
from bowers.bots.expert import Expert
from bowers.bots.instinct import Instinct
from bowers.bots.planning import is_under_way, plan_from, takes_several_moves
from bowers.coach.puzzles.choices import as_choices, joined
from bowers.coach.puzzles.distractors import distractors_for
from bowers.coach.puzzles.puzzle import Puzzle, main_point, make
from bowers.coach.ranking import is_barred, ranked
from bowers.coach.reasons import tendency
from bowers.core.errors import BadOptions
from bowers.core.moves import Move
from bowers.core.options import whole_number
from bowers.core.setup import Setup, read_seed
from bowers.core.state import State
from bowers.core.view import View
from bowers.core.words import quoted
from bowers.games import find_game
from bowers.tricks.table import TrickTable

MOST = 10_000
_LOOKS = {0: 0.0, 200: 1.0, 1500: 4.0}
"""The deals sampled in each look, and the standard errors by which every wrong move must fall short.
The first is by the network alone, at a hundredth of the cost."""
_WHOLE_LOOKS = {600: 0.0, 8000: 4.0}
"""The network values only the first move of several, and whole discards lie closer together."""
_AS_GOOD, _WRONG, _SILLY = 0.03, 0.06, 0.8
"""Losses, in a usual deal's points: an answer's at most, any other's at least, a distractor's at most."""
_MOST_ANSWERS, _MOST_WHOLE_ANSWERS = 3, 6
_THEMES = 16
"""No theme has more than one such share of the puzzles, until others prove hard to find."""
_PATIENCE, _HOPELESS = 400, 20_000
"""Decisions without a find before a theme may have more, and before the search is given up."""


def find(
    game: str,
    count: int,
    seed: int | str = 0,
    *,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Iterator[Puzzle]:
    """So many different puzzles, spread over the themes. The same seed gives the same ones."""
    found = find_game(game)
    if not found.table.has_tricks:
        raise BadOptions(f"There are puzzles in the card games, but not in {found.title}.")
    if whole_number(count) not in range(1, MOST + 1):
        raise BadOptions(f"count must be from 1 to {MOST:,}, not {quoted(count)}.")
    return _search(Setup(found, found.configure(players, preset, options or {}), read_seed(seed)), int(count))


def _search(setup: Setup, count: int) -> Iterator[Puzzle]:
    seen: set[str] = set()
    themes: Counter[str] = Counter()
    share, barren, last = -(-count // _THEMES), 0, None
    for state in _self_play(setup):
        if (state.seed, state.deal) == last:  # One puzzle would give away the cards of the next.
            continue
        barren += 1
        share += barren % _PATIENCE == 0
        if barren > _HOPELESS:
            raise BadOptions(f"Under these rules only {len(seen)} puzzles could be found.")
        full = {theme for theme, number in themes.items() if number >= share}
        puzzle = _examined(state, full | {tendency.THEME}, setup.seed)
        if puzzle and puzzle.id not in seen:
            seen.add(puzzle.id)
            themes[puzzle.theme] += 1
            barren, last = 0, (state.seed, state.deal)
            yield puzzle
            if len(seen) == count:
                return


def _self_play(setup: Setup) -> Iterator[State]:
    """Every position of game after game."""
    for number in counting():
        seed = f"{setup.seed}/{number}"
        state, bot = State.opening(setup._replace(seed=seed)), Instinct(seed)
        while not state.over:
            yield state
            state = state.play(bot.choose(state.view(state.turn)))


def every_choice(view: View, samples: int, seed: int | str) -> list[Estimate]:
    """`expert`'s estimate of each answer that a player could give, in the coach's order."""
    if takes_several_moves(view):
        return ranked(view, as_choices(Expert(seed).whole_choices(view, samples, every=True)))
    return ranked(view, Expert(seed).assess(view, samples))


def _examined(state: State, unwanted: set[str], seed: int | str) -> Puzzle | None:
    """Each look is on fresh deals, so that luck in one does not carry over to the next."""
    view, instinct = state.view(state.turn), Instinct(0)
    assert isinstance(view.table, TrickTable)
    if len(view.legal) == 1 or not view.table.hands_seen or is_under_way(view):
        return None
    natural, is_whole = distractors_for(view), takes_several_moves(view)
    if set(natural) == {joined(plan_from(view, instinct.choose(view), instinct.choose))}:
        return None
    for samples, errors in (_WHOLE_LOOKS if is_whole else _LOOKS).items():
        estimates = (
            every_choice(view, samples, f"{seed}/{samples}")
            if samples
            else ranked(view, instinct.assess(view))
        )
        answers = _answers(view, estimates, errors)
        wrong = [move for move in natural if answers and move not in answers]
        if not (tempting := _tempting(view, estimates, wrong, unwanted)):
            return None
    assert tempting
    return make(state, estimates, answers, tempting, natural[tempting])


def _answers(view: View, estimates: Sequence[Estimate], errors: float) -> list[Move]:
    """The best moves, if they are few and every other is clearly worse."""
    unit, measured = view.table.usual_points, [each for each in estimates if each.measured]
    top = max((each.value for each in measured), default=0)
    good = [each for each in measured if top - each.value <= _AS_GOOD * unit]
    most = min(_MOST_WHOLE_ANSWERS if takes_several_moves(view) else _MOST_ANSWERS, len(estimates) - 1)
    if estimates[0] not in good or len(good) > most or any(map(is_barred, good)):
        return []
    least, noise = min(each.value for each in good), max(each.loss_error for each in good)
    clear = all(
        least - each.value >= max(_WRONG * unit, errors * max(each.loss_error, noise))
        for each in measured
        if each not in good
    )
    return [each.move for each in good] if clear else []


def _tempting(
    view: View, estimates: Sequence[Estimate], wrong: Sequence[Move], unwanted: set[str]
) -> Move | None:
    values, unit = {each.move: each.value for each in estimates}, view.table.usual_points
    likely = [move for move in wrong if _WRONG / 2 <= (estimates[0].value - values[move]) / unit <= _SILLY]
    themes = (main_point(view, estimates, estimates[0].move, move).theme for move in likely)
    return next((move for move, theme in zip(likely, themes, strict=True) if theme not in unwanted), None)


def confirms(puzzle: Puzzle, samples: int = 20_000, seed: int | str = "second look") -> bool:
    """Whether, on fresh deals, every answer still measures better than every other move."""
    estimates = every_choice(puzzle.view, samples, seed)
    worst = min(each.value for each in estimates if each.move in puzzle.answers)
    return all(each.value < worst for each in estimates if each.move not in puzzle.answers)

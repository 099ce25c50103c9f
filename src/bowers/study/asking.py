"""`bowers.study.ask`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from bowers.bots import loader
from bowers.bots.temperament import parted
from bowers.core.cards import Hand
from bowers.core.options import Value
from bowers.core.setup import read_seed
from bowers.study.answer import Answer
from bowers.study.answering import answer, usual_precision
from bowers.study.goals import Progress, quietly, read_goal
from bowers.study.reference_play import ReferenceSampler
from bowers.study.sampling import Predicate, Sampler
from bowers.study.situation import Cards, Question, Situation, read_holds, situation_of
from bowers.study.venue import checked_options
from bowers.system.executor import executor

_COARSER = 5
"""Times the usual error is allowed where the bots are not compiled."""

HandPredicate = Callable[[Hand], object]


def ask(
    game: str,
    hand: str,
    *,
    turn_up: str = "",
    seat: int | str = "first",
    score: str = "",
    moves: str = "",
    drawn: str = "",
    holds: Mapping[int | str, str | HandPredicate] | Sequence[str] | str = (),
    where: Predicate | None = None,
    plans: Sequence[str] = (),
    others: str = "instinct",
    partner: str | None = None,
    clues: bool = True,
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, Value] | None = None,
    precision: float | None = None,
    deals: int | None = None,
    seconds: float | None = None,
    seed: int | str = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quietly,
) -> Answer:
    """What each move, or each of the `plans`, is worth over all the hands that fit a pattern.

    >>> import bowers
    >>> answer = bowers.study.ask("euchre", "JH JD AH ? ?", turn_up="9H", precision=0.05)
    >>> round(answer.frequency, 4), answer.moves[-1].move
    (0.0056, 'pass')
    """
    if isinstance(holds, Mapping):
        pairs = list(holds.items())
    else:
        pairs = [*read_holds([holds] if isinstance(holds, str) else holds)]
    patterns = tuple((whose, each) for whose, each in pairs if not callable(each))
    rules = checked_options(game, options)
    question = Question(game, hand, turn_up, seat, score, moves, drawn, patterns, players, preset, rules)
    situation = situation_of(question)
    tests = [(situation.holder(whose), each) for whose, each in pairs if callable(each)]
    bots = situation.seated(_bot(others, situation), _bot(partner or others, situation))
    is_fast = all(parted(name).level == "instinct" for name in bots)
    predicate = partial(_meets, tests, where) if tests or where else None
    sampler = (Sampler if is_fast else ReferenceSampler)(question, bots, clues, predicate)
    usual = usual_precision(situation) * (1 if is_fast else _COARSER)
    goal = read_goal(precision, deals, seconds, usual)
    # A lambda cannot be sent to another process on this machine, though Dask can send one.
    processes = not is_fast and not predicate and workers != 1
    user_files = partial(loader.files_of, bots)
    with executor(workers, scheduler, processes=processes, doing="studying", user_files=user_files) as pool:
        return answer(
            sampler, [plans] if isinstance(plans, str) else plans, goal, read_seed(seed), pool.map, progress
        )


def _meets(tests: Iterable[tuple[int, HandPredicate]], where: Predicate | None, cards: Cards) -> bool:
    return all(test(cards.hands[seat]) for seat, test in tests) and bool(not where or where(cards))


def _bot(name: str, situation: Situation) -> str:
    name = loader.spelt(name)
    if loader.is_network(name):
        loader.network_named(name, situation.game, situation.options)
    loader.bot_factory(name)
    return name

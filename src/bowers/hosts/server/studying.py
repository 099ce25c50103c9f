"""A visitor's study, as a worker works it out. Only compiled bots play, and the time is limited."""

from typing import cast

from bowers.app.protocol.messages import StudyQuestion
from bowers.app.protocol.study import Studied
from bowers.bots.temperament import in_full


def study(asked: StudyQuestion, seconds: float) -> Studied:
    # Imported here, so that only the worker loads numba for it.
    from bowers.study.answering import answer, usual_precision
    from bowers.study.goals import Goal, quietly
    from bowers.study.sampling import Sampler
    from bowers.study.situation import Question, read_holds, situation_of
    from bowers.study.venue import checked_options
    from bowers.study.warming import prepare

    facts = asked.model_dump(include=set(Question._fields) - {"holds", "options"})
    question = Question(
        **facts, holds=tuple(read_holds(asked.holds)), options=checked_options(asked.game, asked.options)
    )
    situation = situation_of(question)
    bots = situation.seated(in_full(asked.others), in_full(asked.partner or asked.others))
    prepare()
    goal = Goal(usual_precision(situation), None, seconds)
    return cast(
        Studied, answer(Sampler(question, bots, asked.clues), asked.plans, goal, 0, map, quietly).to_json()
    )

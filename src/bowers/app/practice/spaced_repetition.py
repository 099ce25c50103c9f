"""When a player's own mistake comes back."""

from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler, State

from bowers.app.practice.profile import Mistake

AGAIN_SECONDS = 600
"""One that is answered wrongly comes back in the same session."""
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def answered(mistake: Mistake, right: bool, now: float) -> Mistake:
    """The next interval is counted from now, however long it was overdue."""
    card = Card(card_id=0)
    if mistake.last is not None and mistake.stability and mistake.difficulty:
        card.state, card.step, card.last_review = State.Review, None, _moment(mistake.last)
        card.stability, card.difficulty = mistake.stability, mistake.difficulty
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, _moment(now))
    return Mistake(
        puzzle=mistake.puzzle,
        due=card.due.timestamp() if right else now + AGAIN_SECONDS,
        asked=mistake.asked + 1,
        last=now,
        stability=card.stability,
        difficulty=card.difficulty,
    )


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)

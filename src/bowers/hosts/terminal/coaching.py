"""Advice and reviews on the screen."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from bowers.bots.conventions import meanings
from bowers.coach.advice import Advice
from bowers.coach.grading import GRADES, Decision
from bowers.coach.puzzles import Puzzle
from bowers.coach.ranking import is_barred
from bowers.coach.review import Review
from bowers.core.moves import Move
from bowers.core.state import State
from bowers.core.table import Kind
from bowers.core.view import View
from bowers.core.words import counted
from bowers.hosts.terminal.card_table import draw_cards
from bowers.hosts.terminal.narration import deal_so_far, names_of
from bowers.hosts.terminal.screen import Screen
from bowers.tricks.table import TrickTable

_STYLES = {"blunder": "bold red", "mistake": "red", "inaccuracy": "yellow", "best": "green", "unknown": "dim"}
_MADE_BY = {
    "bot": "by the bot",
    "predecessor": "by an earlier player",
    "stand_in": "by the stand-in",
    "clock": "by the clock",
    "claim": "after a claim",
}
_BAR = 12
_SETS = ("discard", "give", "partner")


def _figure(value: float, scale: float, sign: str = "+") -> str:
    return f"{value + 0.0:{sign}.{0 if scale > 30 else 2}f}"


def in_brief(plan: Sequence[Move]) -> str:
    """Moves that go together, as they can be typed: "discard 9S TS"."""
    if (verb := plan[0].verb) in _SETS:
        together = " ".join([verb, *(move.words[0] for move in plan if move.verb == verb)])
        return ", ".join([together, *(move for move in plan if move.verb != verb)])
    return ", ".join(plan)


def _name(choice: Advice) -> str:
    """A discard is named whole, and a turn in Eureka by its first move."""
    return in_brief(choice.plan) if choice.move.verb in _SETS else choice.move


def _judgement(choice: Advice) -> str:
    if choice.why == "About as good.":
        return f"{choice.standing}."
    return choice.why if choice.why.startswith(choice.standing) else f"{choice.standing}. {choice.why}"


def show_advice(screen: Screen, advice: Sequence[Advice], most: int | None = None) -> None:
    best = advice[0]
    screen.show(screen.sentence(f"Try {in_brief(best.plan)}.", style="bold"), screen.sentence(best.why), "")
    table = screen.table("", "")
    table.show_header, table.columns[0].no_wrap = False, True
    table.add_row(screen.sentence(_name(best), style="bold"), screen.sentence(best.reason, style="dim"))
    # The full list leaves out only what it would repeat, and says why each barred call is so.
    others = [each for each in advice[1:] if each.listed or (most is None and is_barred(each.estimate))]
    for each in others[: most and most - 1]:
        table.add_row(screen.sentence(_name(each)), screen.sentence(_judgement(each)))
        table.add_row("", screen.sentence(each.reason, style="dim"))
    screen.show(table)


def show_calls(screen: Screen, view: View, names: Sequence[str]) -> None:
    """What each bid, order, pass and signal of this deal showed."""
    table = screen.table("", "")
    table.show_header, table.columns[0].no_wrap = False, True
    for call in meanings(view):
        table.add_row(screen.sentence(f"{{{call.seat}}}: {call.move}", names), screen.sentence(call.says))
    screen.show(table if table.rows else "Nobody has bid or passed in this deal.")


def show_puzzles(screen: Screen, puzzles: Sequence[Puzzle]) -> None:
    """The answers come last, so that the puzzles can be tried first."""
    for number, puzzle in enumerate(puzzles, 1):
        view = puzzle.view
        assert isinstance(view.table, TrickTable)
        names = ["You" if seat == view.seat else f"Seat {seat}" for seat in range(view.players)]
        screen.heading(f"Puzzle {number}")
        screen.show(*deal_so_far(screen, view, names))
        draw_cards(screen, view, view.table, names)
        screen.show(screen.sentence(view.prompt, names, "bold"))
    screen.heading("Answers")
    for number, puzzle in enumerate(puzzles, 1):
        first, *others = puzzle.answers
        lines = [f"{number}. {first} ({puzzle.theme}). {puzzle.why}"]
        lines += [f"   Or {other}. {puzzle.reason_for(other)}" for other in others]
        screen.show(*map(screen.sentence, [*lines, f"   Not {puzzle.tempting}. {puzzle.fault}"]))


def show_review(screen: Screen, state: State, review: Review, seat: int | None, in_full: bool) -> None:
    names, positions = names_of(state), list(state.positions())
    decisions = [each for each in review.decisions if seat in (None, each.seat)]
    screen.show(*review.remarks)
    if in_full:
        for decision in decisions:
            _show_decision(screen, decision, positions[decision.number], names)
    if review.fortunes:
        screen.heading("Luck and skill, in points against the others")
        _show_graph(screen, review, names, seat)
    screen.heading("Decisions")
    grades = ("best", "sound", *reversed(GRADES), "unknown")
    unit = "points" if state.view(None).table.has_tricks else "wins"
    table = screen.table("", *grades, f"{unit} lost", right=range(1, 8))
    scale = max((abs(points) for each in review.fortunes for points in each.points), default=0)
    for who in range(state.players) if seat is None else [seat]:
        own = [each for each in decisions if each.seat == who and each.own]
        counts = Counter(each.grade for each in own)
        lost = _figure(sum(each.loss for each in own), scale, "")
        table.add_row(screen.text(names[who]), *(str(counts[grade] or "") for grade in grades), lost)
    screen.show(table)
    if not in_full:
        screen.heading("The costliest")
        for decision in review.costliest(seat):
            _show_decision(screen, decision, positions[decision.number], names)
        screen.show(
            "`--deal N` goes through a deal move by move."
            if review.costliest(seat)
            else "Nothing was clearly wrong."
        )


def _show_graph(screen: Screen, review: Review, names: Sequence[str], seat: int | None) -> None:
    team = next(i for i, seats in enumerate(review.teams) if (seat or 0) in seats)
    running = [(each.deal, each.points[team], each.skill[team], each.luck[team]) for each in review.fortunes]
    totals = [sum(row[1] for row in running[: n + 1]) for n in range(len(running))]
    scale = max(1, *map(abs, totals))
    side = " and ".join(names[member] for member in review.teams[team])
    table = screen.table("deal", "points", "skill", "luck", f"lead of {side}", right=range(4))
    for (deal, *figures), total in zip(running, totals, strict=True):
        bar = ("#" if screen.ascii_only else "█") * round(_BAR * abs(total) / scale)
        drawn = Text.assemble(
            (bar.rjust(_BAR) if total < 0 else " " * _BAR, "red"), "|", (bar * (total > 0), "green")
        )
        table.add_row(str(deal), *(_figure(figure, scale) for figure in figures), drawn)
    table.add_row("all", *(_figure(sum(row[i] for row in running), scale) for i in (1, 2, 3)), style="bold")
    screen.show(table)


def _show_decision(screen: Screen, decision: Decision, before: State, names: Sequence[str]) -> None:
    view, chosen, best = before.view(decision.seat), decision.chosen, decision.best
    amount = f"{decision.loss:.2f} points" if view.table.has_tricks else f"{decision.loss:.0%} of a win"
    lost = f", losing {amount}" if decision.loss >= 0.005 else ""
    maker = f" ({_MADE_BY[decision.made_by]})" if decision.made_by else ""
    head = screen.sentence(f"Deal {decision.deal}, {{{decision.seat}}}: {decision.move}{maker}  ", names)
    screen.show(head + screen.text(f"{decision.grade}{lost}", _STYLES.get(decision.grade, "")))
    if not chosen or not best or not decision.flagged:
        return
    facts = view.to_json()["table"]
    context = [f"Held {' '.join(view.hand)}"] * bool(view.hand)
    context += [f"trumps {screen.suit(facts['trump']).plain}"] if facts.get("trump") else []
    context += [f"{facts['turn_up']} turned"] if "turn_up" in facts and view.kind is not Kind.PLAY else []
    context += [f"after {' '.join(play['card'] for play in facts['trick'])}"] if facts.get("trick") else []
    lines = [f"{'; '.join(context)}."] * bool(context) + [
        f"{each.move}: {_judgement(each)} {each.reason}" for each in (chosen, best)
    ]
    if tricks := decision.open_hand:
        gap = abs(tricks[best.move] - tricks[decision.move])
        more = "more" if tricks[best.move] > tricks[decision.move] else "fewer"
        takes = f"would have meant {counted(gap, 'trick')} {more}" if gap else "would have made no difference"
        lines.append(f"With all cards face up, {best.move} {takes}.")
    screen.show(*(screen.sentence(f"    {line}") for line in lines))

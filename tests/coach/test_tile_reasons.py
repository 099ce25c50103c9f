"""What is said of a turn in Eureka is held against the tiles, by playing the turn on the real table."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import bowers
from bowers.bots.estimate import Estimate
from bowers.bots.planning import plan_from
from bowers.coach.advice import at_a_glance, explained
from bowers.coach.ranking import ranked
from bowers.coach.reasons import reasons
from bowers.coach.reasons.themes import THEMES
from bowers.coach.reasons.words import number
from bowers.core.moves import Move
from bowers.games.eureka.moves import numbers_in
from tests.support import dealt, play

BOOK = bowers.bot("book", 0)
NUMBERS = {number(n): n for n in range(21)}
TABLES = [
    (2, {"sentence": "A stitch in time saves nine"}),
    (3, {"sentence": "Many hands make light work", "draw": "named"}),
    (4, {"sentence": "She sells sea shells"}),
]


class Played:
    def __init__(self, state, plan):
        self.plan, self.seat, self.was, self.legal = plan, state.turn, state.view(None).table, state.legal
        for move in plan:
            state = state if move.verb == "draw" else state.play(move)
        self.over, self.rows = state.over, state.view(None).table.rows
        self.row, self.old = self.rows[self.seat], self.was.rows[self.seat]
        self.rivals = [seat for seat in range(state.players) if seat != self.seat]

    def seats(self, who):
        lengths = {seat: len(self.was.rows[seat].line) for seat in self.rivals}
        if "nearest" in who:
            return [seat for seat in self.rivals if sorted(lengths.values())[-2] < lengths[seat]]
        if "opponent" in who:
            return self.rivals * (len(self.rivals) == 1)
        step = 1 if "next" in who else -1 if "previous" in who or "before" in who else 2 * ("opposite" in who)
        return [(self.seat + step) % len(self.rows)] if step else self.rivals

    def guarded(self, row=None):
        row = row or self.row
        return Counter(row.letter(slot) for slot in row.laid if {slot - 1, slot + 1} <= row.laid)

    def fitting(self):
        slots = numbers_in(self.plan[-1]) or self.row.wanted
        return sum(self.was.unseen[letter] for letter in set(map(self.row.letter, slots)))

    def spelt(self):
        return "".join(map(self.row.letter, self.row.line))

    def reaches(self, slots):
        """Whether the line could grow as far as one of these with the tiles that lie open."""
        rows, line = [self.rows[seat] for seat in self.rivals], self.row.line
        lying = Counter(self.row.spares)
        lying.update(letter for row in rows for letter in (*row.spares, *map(row.letter, row.open)))
        gaps = ([*range(slot, line[0]), *range(line[-1] + 1, slot + 1)] for slot in slots)
        return any(Counter(map(self.row.letter, gap)) <= lying for gap in gaps)

    def calls(self):
        """The most tiles that could be called into the line, found by trying every order."""
        rows = [self.rows[seat] for seat in self.rivals]
        theirs = Counter(letter for row in rows for letter in (*row.spares, *map(row.letter, row.open)))

        def grown(first, last, theirs, own):
            found = [0]
            for slot in (slot for slot in (first - 1, last + 1) if slot in self.row.slots):
                ends, tile = (min(first, slot), max(last, slot)), Counter(self.row.letter(slot))
                if tile <= theirs:
                    found.append(1 + grown(*ends, theirs - tile, own))
                elif tile <= own:
                    found.append(grown(*ends, theirs, own - tile))
            return max(found)

        return grown(self.row.line[0], self.row.line[-1], theirs, Counter(self.row.spares))


def letters(text):
    return set(re.findall("“(.)”", text))


def exposed(row):
    return {*row.spares, *map(row.letter, row.open)}


def fills_nothing(turn):
    return not any(
        numbers_in(m)[-(m.verb == "move")] in turn.old.wanted for m in turn.legal if m.verb != "draw"
    )


def no_run_of_three(row):
    """Every way of laying the spares."""
    threes = (
        [each for each in (slot - 1, slot, slot + 1) if each not in row.laid] for slot in row.slots[1:-1]
    )
    return not any(gaps and Counter(map(row.letter, gaps)) <= Counter(row.spares) for gaps in threes)


def can_strip(ours, theirs, spares, tiles):
    """Whether any order of calls takes so many tiles off our line."""
    for slot in theirs.wanted if tiles else ():
        tile, longer = Counter(theirs.letter(slot)), theirs.filled(slot)
        ends = [end for end in ours.open if end in ours.line and tile[ours.letter(end)]]
        if any(can_strip(ours.emptied(end), longer, spares, tiles - 1) for end in ends):
            return True
        if tile <= spares and can_strip(ours, longer, spares - tile, tiles):
            return True
    return not tiles


def can_raid(rows, seat, callers, left):
    """Whether the callers, one after another, can cut a seat's line down to so many tiles."""
    if len(rows[seat].line) <= left or not callers:
        return len(rows[seat].line) <= left
    caller = callers[0]
    for giver in (seat, *(other for other in range(len(rows)) if other != seat)):
        row = rows[giver]
        for slot in rows[caller].wanted:
            tile, may_go = row.letter(slot), row.side if giver == caller else row.open
            laid = sorted((at for at in may_go if row.letter(at) == tile), key=row.side.__contains__)
            for rest in [*map(row.emptied, laid), *([row.without_spare(tile)] if tile in row.spares else [])]:
                after = list(rows)
                after[giver] = rest
                after[caller] = after[caller].filled(slot)
                if can_raid(after, seat, [] if after[caller].complete else callers, left):
                    return True
    return can_raid(rows, seat, callers[1:], left)


def longest(turn):
    return sorted(last - first + 1 for first, last in map(numbers_in, turn.legal))[-2:]


WHOSE = r"((?:your|the|another) [\w ]+?)'s"
# Of the turn that is spoken of, and then of the recommended one.
CLAIMS = {
    r"can finish the sentence": lambda t, _: t.over,
    r"passes up a sure way to finish": lambda t, best: best.over and not t.over,
    r"line (\w+) letters? longer": lambda t, _, n: len(t.row.line) - len(t.old.line) == NUMBERS[n],
    r"(\w+) letters? shorter": lambda t, best, n: len(best.row.line) - len(t.row.line) == NUMBERS[n],
    r"guards your (.+), since": lambda t, _, named: letters(named) <= set(t.guarded()),
    r"gives up the guard on ([^.]+)": lambda t, _, named: (
        letters(named) <= set(t.guarded(t.old) - t.guarded())
    ),
    rf"takes (\w+) letters? off {WHOSE} line": lambda t, _, n, who: any(
        len(t.was.rows[seat].line) - len(t.rows[seat].line) == NUMBERS[n] for seat in t.seats(who)
    ),
    rf"also leaves {WHOSE} “(.)” open": lambda t, _, who, tile: any(
        t.guarded(t.was.rows[seat])[tile] and tile in exposed(t.rows[seat]) for seat in t.seats(who)
    ),
    rf"leaves {WHOSE} line alone": lambda t, best, who: any(
        len(t.was.rows[seat].line) == len(t.rows[seat].line) > len(best.rows[seat].line)
        for seat in t.seats(who)
    ),
    rf"leaves {WHOSE} “(.)” guarded": lambda t, best, who, tile: any(
        t.guarded(t.rows[seat])[tile] and tile in exposed(best.rows[seat]) for seat in t.seats(who)
    ),
    r"no spare (.+) and nobody has one open": lambda t, _, named: (
        fills_nothing(t) and letters(named) == set(map(t.old.letter, t.old.wanted))
    ),
    r"holds more of “(.)” than of “(.)”": lambda t, _, more, less: t.was.unseen[more] > t.was.unseen[less],
    r"with (\w+) tiles? in the pile": lambda t, best, n: NUMBERS[n] == t.fitting() < best.fitting(),
    r"cannot guard anything": lambda t, _: no_run_of_three(t.old),
    r"may not call (.+) in this turn": lambda t, best, named: (
        letters(named) <= {t.row.letter(numbers_in(m)[0]) for m in best.plan if m.verb == "call"}
    ),
    r"(?:spends your own|Calling the) “(.)”": lambda t, best, tile: (
        len(t.row.laid) + len(t.row.spares) < len(best.row.laid) + len(best.row.spares)
        and any(m.verb == "call" and t.row.letter(numbers_in(m)[0]) == tile for m in best.plan)
    ),
    r"leaves your “(.)” open, and (.+) needs one": lambda t, best, tile, who: (
        tile in exposed(t.row) - exposed(best.row)
        and any(tile in map(t.row.letter, t.rows[seat].wanted) for seat in t.seats(who))
    ),
    r"guards fewer tiles, when you could guard (.+)": lambda t, best, named: (
        t.guarded().total() < best.guarded().total() and letters(named) <= set(best.guarded() - t.guarded())
    ),
    r"takes the guard off (.+)": lambda t, _, named: (
        letters(named) <= {t.old.letter(n) for n in t.old.laid if t.old.guarded(n) and not t.row.guarded(n)}
    ),
    r"puts your “(.)” where it neither": lambda t, _, tile: (
        t.row.letter(slot := numbers_in(t.plan[0])[-1]) == tile
        and slot not in t.row.line
        and {slot - 1, slot, slot + 1} & t.row.laid <= set(t.row.open)
    ),
    r"grow only one way": lambda t, _: len(t.row.wanted) == 1,
    r"room to grow at both ends": lambda t, _: len(t.row.wanted) == 2,
    r"^“([\w ]+)”.* is your longest run": lambda t, _, run: (
        run.replace(" ", "") == t.spelt() and longest(t)[0] < longest(t)[1] == len(t.row.line)
    ),
    r"as long as any run": lambda t, _: longest(t) == [len(t.row.line)] * 2,
    r"lets you call (\w+) open tiles? as .* call (\w+)": lambda t, best, n, more: (
        (t.calls(), best.calls()) == (NUMBERS[n], NUMBERS[more])
    ),
    r"lets (.+) call (\w+) tiles off your line": lambda t, _, who, n: any(
        can_strip(t.row, t.rows[seat], Counter("".join(row.spares for row in t.rows)), NUMBERS[n])
        for seat in t.seats(who)
    ),
    r"take (\w+) tiles off your line in one round": lambda t, _, n: can_raid(
        t.rows, t.seat, t.was.round_from(t.seat)[1:], len(t.row.line) - NUMBERS[n]
    ),
    rf"same words as {WHOSE} line": lambda t, best, who: any(
        t.reaches(t.was.rows[seat].line) and not best.reaches(t.was.rows[seat].line) for seat in t.seats(who)
    ),
    r"nearer an end": lambda t, best: (
        min(t.row.line[0], len(t.row.sentence) + 1 - t.row.line[-1])
        < min(best.row.line[0], len(t.row.sentence) + 1 - best.row.line[-1])
    ),
}
OF_A_FOIL = re.compile(r"(?<=\. )((Calling|Laying|Moving|Drawing|Ending|“)[^.]+\.)$")


def positions(players, options, rng):
    for seed in range(3):
        state = bowers.new("eureka", players, seed=seed, **options)
        while not state.over:
            if len(state.legal) > 1 and rng.random() < (1 if state.view(None).phase == "start" else 0.22):
                yield state
            state = state.play(
                rng.choice(state.legal) if rng.random() < 0.2 else BOOK.choose(state.view(state.turn))
            )


def holds(text, turn, best, seen):
    for pattern, check in CLAIMS.items():
        if found := re.search(pattern, text):
            if not check(turn, best, *found.groups()):
                return False
            seen[pattern] += 1
    return True


def test_what_is_said_of_every_legal_move_is_so():
    rng, seen = Random(0), Counter()
    for players, options in TABLES:
        for state in positions(players, options, rng):
            view = state.view(state.turn)
            first = rng.choice([BOOK.choose(view), BOOK.choose(view), rng.choice(view.legal)])
            moves = sorted(rng.sample(view.legal, len(view.legal)), key=lambda move: move != first)
            plans = [plan_from(view, move, BOOK.choose) for move in moves]
            estimates = [Estimate(plan[0], 1 - n / 50, 0, 0, 0, 0, plan=plan) for n, plan in enumerate(plans)]
            turns = [Played(state, plan) for plan in plans]
            for turn, (text, theme) in zip(turns, reasons(view, estimates), strict=True):
                assert re.fullmatch(r"[A-Z“][^\d{}]+\.", text)
                assert theme in THEMES
                own, of_a_foil, *_ = *OF_A_FOIL.split(text), ""
                assert holds(own, turn, turns[0], seen), (text, turn.plan, plans[0], str(state))
                assert not of_a_foil or any(
                    holds(of_a_foil, other, turn, Counter()) for other in turns[1:]
                ), text
    assert set(seen) == set(CLAIMS)


def test_of_two_guards_the_scarcer_letter_is_the_reason():
    state = dealt("eureka", ["daaaxy", "aaabbx"], "z", "start 10-10, start 1-1, draw", sentence="aaaaxyzbcd")
    plans = [tuple(map(Move, (*(f"lay {first + n}" for n in range(3)), "done"))) for first in (5, 1)]
    estimates = [Estimate(plan[0], 1 - n / 10, 0, 0, 0, 0, plan=plan) for n, plan in enumerate(plans)]
    assert reasons(state.view(0), estimates)[1].text.startswith(
        "That has “a” guarded in place of “y”, which is scarcer"
    )


def test_without_figures_the_turn_is_still_explained():
    state = dealt("eureka", ["efgaaj", "ccdhhj"], moves="start 5-7, start 10-10", sentence="abcdefghij")
    best, other, *_ = at_a_glance(state.view(0))
    assert best.why.startswith("This turn makes your line three letters longer.")
    assert (other.standing, other.reason, other.to_json()["points"]) == (
        "Not tried",
        "There are no figures for this.",
        None,
    )


@pytest.mark.compiles
def test_a_tile_laid_by_itself_is_worth_just_what_a_spare_is():
    state = dealt("eureka", ["efgaaj", "ccbbjk"], "l", "start 5-7, start 2-3, draw", sentence="abcdefghijkl")
    best, *rest = bowers.advise(state.view(0), samples=200)
    assert (best.move, {each.standing for each in rest}) == ("done", {"Just as good"})
    assert best.why.startswith("Your spares cannot guard anything")
    assert {(each.why.split(":")[0], each.listed) for each in rest} == {("It makes no difference", False)}


@pytest.mark.compiles
def test_a_harmless_move_is_not_blamed_for_the_way_that_the_turn_goes_on():
    """The best turn is not the policy's, which calls the “s” from a player who is no threat."""
    view = bowers.load(Path(__file__).parent / "eureka-two-ways-to-call.toml").view(2)
    best, *rest = bowers.advise(view)
    idle = next(each for each in rest if each.move == "lay 5")
    assert best.plan[0] == "call 15 from 1 at 21"
    assert (idle.standing, idle.plan) == ("Just as good", ("lay 5", *best.plan))


@pytest.mark.compiles
def test_a_turn_that_is_best_ended_is_not_begun_with_an_idle_tile():
    """The policy would guard a letter here, and that does worse."""
    state = bowers.load(Path(__file__).parent / "eureka-best-left-unguarded.toml")
    assert bowers.advise(state.view(state.turn))[0].plan == ("done",)


def test_draws_for_one_letter_at_different_ends_do_not_come_to_the_same():
    state = dealt("eureka", ["bcxxyy", "xyzzdd"], sentence="abcaxxyyzzdd", draw="named")
    view = play(state, "start 2-3, start 11-12").view(0)
    estimates = [Estimate(Move(f"draw {n}"), 0.5 - n / 1000, 0.1, 0.1, 0, 0) for n in (1, 4)]
    assert reasons(view, estimates)[1].text == "About as good."


def test_breaking_a_guard_is_said_even_where_it_costs_little():
    state = dealt("eureka", ["abcxyz", "deeffq"], "d", sentence="abcdefqxyzqc")
    state = play(state, "start 8-10, start 4-4, lay 1, lay 2, lay 3, draw, done")
    state = play(state, "draw, done, draw")
    plans = [(Move("done"),), (Move("move 3 12"), Move("done"))]
    estimates = [Estimate(plan[0], 0.5 - n / 1000, 0.1, 0.1, 0, 0, plan=plan) for n, plan in enumerate(plans)]
    assert reasons(state.view(0), estimates)[1].text == "About as good, but it takes the guard off your “b”."


@pytest.mark.compiles
def test_a_hint_starts_with_the_longest_run_or_says_why_not():
    for seed in range(6):
        state = bowers.new("eureka", 2, seed=seed, sentence="A stitch in time")
        best = bowers.advise(view := state.view(state.turn), samples=300)[0]
        first, last = numbers_in(best.move)
        is_longest = all(other - one <= last - first for one, other in map(numbers_in, view.legal))
        assert is_longest != bool(
            re.match(r"Your longest run is the usual start.* wins more often", best.why)
        )


def test_the_rival_who_loses_most_is_the_one_named():
    hands = ["axxxxx", "bcdyyy", "efghyy"]
    state = dealt("eureka", hands, moves="start 1-1, start 2-4, start 5-8", sentence="abcdefghijxxyyy")
    plan = tuple(map(Move, (*(f"call {n} from {1 + (n > 4)} at {n}" for n in range(2, 6)), "draw")))
    (why,) = reasons(state.view(0), [Estimate(plan[0], 0.5, 0, 0, 0, 0, plan=plan)])
    assert why.text.endswith("It also takes three letters off the next player's line.")


def turns(*figures):
    """For each: its moves, and its chance of winning."""
    plans = [(tuple(map(Move, moves.split(", "))), chance) for moves, chance in figures]
    return [
        Estimate(plan[0], chance, 0.01, 0.004 * bool(n), chance, chance, plan=plan)
        for n, (plan, chance) in enumerate(plans)
    ]


A_CALL_OR_A_DRAW = {
    "hands": ["efaajj", "gcchhi"],
    "moves": "start 5-6, start 9-9",
    "sentence": "abcdefghij",
}


@pytest.mark.parametrize(("chance", "first"), [(0.5, "call 7 from 1"), (0.05, "draw"), (0.95, "draw")])
def test_a_small_gain_counts_where_the_game_is_nearly_lost_or_won(chance, first):
    view = dealt("eureka", **A_CALL_OR_A_DRAW).view(0)
    assert ranked(view, turns(("call 7 from 1, draw", chance), ("draw", chance + 0.03)))[0].move == first


def test_a_short_list_does_not_repeat_a_turn_with_an_idle_tile_added():
    call = "call 7 from 1, draw"
    found = turns(("draw", 0.5), (call, 0.4), (f"lay 1, {call}", 0.4), (f"lay 10, {call}", 0.4))
    advice = explained(dealt("eureka", **A_CALL_OR_A_DRAW).view(0), found)
    assert [each.move for each in advice if each.listed] == ["draw", "call 7 from 1"]


@pytest.mark.compiles
def test_breaking_a_guard_before_the_draw_is_never_better_than_drawing():
    """The playouts' players do better after it, by habit, though it could as well be done after the draw."""
    state = bowers.load(Path(__file__).parent / "eureka-guard-before-the-draw.toml")
    best, *rest = bowers.advise(state.view(state.turn))
    assert best.plan == ("draw",)
    assert max(each.value for each in rest) <= best.value

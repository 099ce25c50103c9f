"""A reason must be true whichever move the sampled deals favour, so these tests make the estimates up."""

import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest

import bowers
from bowers.bots import instinct
from bowers.bots.estimate import Breach, Estimate
from bowers.bots.planning import plan_from
from bowers.coach.advice import at_a_glance, explained
from bowers.coach.ranking import ranked, verdicts
from bowers.coach.reasons import comparing, for_plans, reasons
from bowers.coach.reasons.cards import CardReasons
from bowers.coach.reasons.facts import calls, cards
from bowers.coach.reasons.offers import Offer
from bowers.coach.reasons.reason import Fact
from bowers.coach.reasons.scene import Scene
from bowers.coach.reasons.themes import THEMES
from bowers.core.moves import Move
from bowers.games import GAMES
from tests.bots.test_signals import TO_THE_DISCARD, TO_THE_LEAD, position
from tests.coach.claims import CHECKS, NUMBERS, OFTEN, Truth
from tests.support import PLAIN_TABLES, ROOT, dealt, play, random_states

HOUSE_RULES = [
    ("euchre", 4, "modern", {"going_under": True, "partners_best": True, "defend_alone": True}),
    ("euchre", 4, "modern", {"partners_best": True, "best_first": True, "no_trump": True, "joker": True}),
    ("euchre", 4, "modern", {"four_for_one": True, "win_by_two": True, "farmers_hand": True}),
    ("euchre", 4, "modern", {"alone_takes_five": True, "super_euchre": True, "ace_no_face": True}),
    ("euchre", 4, "modern", {"lone_march": 2, "loner_lead": "loner", "target": 3}),
    ("five-hundred", 4, "modern", {"inkles": True, "bid_after_pass": True, "target": 200}),
    ("five-hundred", 4, "modern", {"misere_any_time": True, "misere_keeps_joker": True}),
    ("five-hundred", 4, "modern", {"target": 100}),
    ("five-hundred", 6, "modern", {"three_pairs": True, "target": 200}),
    ("five-hundred", 4, "modern", {"signals": True}),
    ("five-hundred", 6, "modern", {"signals": True}),
    ("euchre", 6, "modern", {"defend_alone": True, "no_trump": True, "target": 3}),
    ("bid-euchre", 6, "double", {"target": 12}),
    ("ecarte", 2, "classic", {"ace_high": True, "revokes": True}),
]
TABLES = [table for table in PLAIN_TABLES if table[0] != "eureka"] + HOUSE_RULES


def made_up(view, rng, first=None):
    """Estimates in a random order. Mostly each is clearly worse than the last."""
    estimates, unit, level = [], view.table.usual_points, rng.choice((0, 0, 0, 1, 2))
    for place, move in enumerate(
        sorted(rng.sample(view.legal, len(view.legal)), key=lambda move: move != first)
    ):
        make, euchred, euchre, concede = (rng.random() ** 2 for _ in range(4))
        whole = make + euchred + euchre + concede
        chances = {"make": make, "euchred": euchred, "euchre": euchre, "concede": concede}
        chances = {name: each / whole for name, each in chances.items()}
        chances |= {"march": chances["make"] * rng.random(), "swept": chances["concede"] * rng.random()}
        chances["game"] = 0.9 - place / 100
        value = -unit * (0.004 if place <= level else 0.1) * place
        points = value if rng.random() < 0.9 else unit
        estimates.append(Estimate(move, value, 0, 0, points, rng.random(), rng.random(), chances))
    return estimates


def decisions(state, rng, count):
    """Mostly by the book, so that the deals are like real ones."""
    book, start = bowers.bot("book", 0), state
    while count:
        if state.over:
            state = bowers.new(start.game, start.players, start.preset, rng.getrandbits(32), **start.options)
            continue
        view = state.view(state.turn)
        if len(view.legal) > 1:
            count -= 1
            yield state
        wild = rng.random() < (0.3 if view.kind in ("play", "trumps") else 0.12)
        state = state.play(rng.choice(view.legal[:12] + view.legal[-1:]) if wild else book.choose(view))


PARTICULARS = re.compile(
    rf"\b(spade|heart|diamond|club|ace|king|queen|jack|{'|'.join([*NUMBERS[2:], *OFTEN])})s?\b", re.IGNORECASE
)
OF_SEVERAL = re.compile(
    r"\b(they(?! are led)|theirs?|others|your side|(lets?|costs|gives|euchre|for) them)\b"
)


class Examiner:
    """Holds each fact of each reason against the real deal, and against another that fits the view."""

    def __init__(self):
        self.rng, self.seen, self.examples = Random(0), Counter(), {}

    def check(self, said, scene, truths):
        assert re.fullmatch(r"[A-Z][^.\d{}]+\.( [A-Z][^.\d{}]+\.){0,3}", said.text), said.text
        assert not PARTICULARS.search(said.frame), "only a fact may name a card, suit, number or chance"
        assert said.theme in ("", *THEMES)
        if len(scene.others) == 1:
            assert not OF_SEVERAL.search(said.text), said.text
        if len(scene.foes) == 1:
            assert not re.search(r"\b(they (are euchred|go|make|can|may|run)|their)\b", said.text), said.text
        openings = [sentence[:40] for sentence in said.text.split(". ")]
        assert len(set(openings)) == len(openings), said.text
        for fact in said.facts:
            pattern, holds = CHECKS[type(fact)]
            found = pattern.fullmatch(words := fact.told(scene))
            assert found, (fact, words)
            for truth in truths:
                assert holds(truth, fact, *found.groups()), f"{fact}: {words}\n{said.text}\n{truth.state}"
            if isinstance(fact, cards.Master | cards.Outranked):
                is_inferred = len(truths[0].unplayed_over(fact.card)) != len(truths[0].over(fact.card))
                assert (" can hold" in words) == is_inferred, words
            self.seen[type(fact)] += 1
            self.examples.setdefault(type(fact), {}).setdefault(id(truths), (fact, found.groups(), truths[0]))

    def examine(self, state, estimates=None, first=None):
        view, rng = state.view(state.turn), self.rng
        estimates = estimates or made_up(view, rng, first)
        plan = estimates[0].plan or plan_from(view, estimates[0].move, lambda now: rng.choice(now.legal))
        explainer = CardReasons(view, estimates, plan)
        scene, truths = explainer.scene, [Truth(each, estimates) for each in (state, view.sample(rng))]
        rivals = explainer.rivals()
        for move, verdict in verdicts(view, estimates).items():
            self.check(said := explainer.said(move), scene, truths)
            if move in rivals and said.facts and not said.text.startswith("Marking"):
                assert said.text.startswith("About as good") == (verdict == "as good"), said.text
        # Any of the others may be a puzzle's wrong answer.
        for move in rivals[:3]:
            self.check(comparing.praise(scene, plan, [move]), scene, truths)
        for side in (comparing.praise, comparing.fault) if rivals else ():
            self.check(side(Scene(view), plan, rivals[:1]), scene, truths)
        if len(plan) > 1:
            other = plan_from(view, rng.choice(view.legal), lambda now: rng.choice(now.legal))
            for side in (comparing.praise, comparing.fault) if sorted(other) != sorted(plan) else ():
                self.check(side(Scene(view), plan, other), scene, truths)


def five_to_call(second="", third=""):
    hands = ["JK JH JD KH QH 8H 9S 8S AC KC", second, third, "", ""]
    moves = "bid 8H, pass, pass, pass, pass, discard 7D, discard 8D, discard 9D"
    return dealt("five-hundred", hands, "7D 8D 9D", moves)


def two_packs(hand, trump, moves="", second=""):
    moves = f"bid 7{trump}, pass, pass, pass, {moves}"
    return dealt("bid-euchre", [hand, second, "", ""], "", moves, preset="double")


def at_their_game_bid(theirs=400):
    hands = ["", "AS KS 9S 8S 7S 9C 8C 7C 9D 8D", "", ""]
    return dealt("five-hundred", hands, moves="bid 7H", preset="modern", scores=[theirs, 0, theirs, 0])


def short_of_stock():
    """At écarté, with only one card left to draw."""
    state = dealt("ecarte", ["", ""], "7H")
    while state.view(None).stock_size > 1 or state.view(None).kind != "exchange":
        discards = [move for move in state.legal if move.verb == "discard"]
        state = state.play(discards[0] if discards else state.legal[-1 if state.turn == 0 else 0])
    return state


def at_misere():
    hands = ["5S 6S 7S 9S 5C 6C QC 4H 5H 8H", "", "", ""]
    state = dealt("five-hundred", hands, "AS KS 9D", "bid open misere, pass, pass, pass", preset="modern")
    yield state
    state, book = play(state, "discard AS, discard KS, discard 9D"), bowers.bot("book", 0)
    for _ in range(9):
        yield from [state] * (len(state.legal) > 1)
        state = state.play(book.choose(state.view(state.turn)))


LOW_CLUBS = "6S 7S 5C 6C 7C 4D 5D JD QD"


def open_misere(bidder, leader, partner=""):
    """The bidder has lost the first trick, in hearts, to the player on his left."""
    hands = [f"4H {bidder}", f"AH {leader}", "", f"KH {partner}"]
    moves = "bid open misere, pass, pass, pass, discard AS, discard KS, discard AD, 4H, AH, KH"
    return dealt("five-hundred", hands, "AS KS AD", moves, preset="modern")


def against_an_open_misere(rng):
    """The defenders' decisions once the hand is shown. It is low, with a flaw or two."""
    book = bowers.bot("book", 0)
    for hand in ("5S 6S 8S QS 5C 7C 4H 5H 9H 6D", "6S 7S 5C 6C 9C 4H 6H 4D 5D JD"):
        state = dealt("five-hundred", [hand, "JK", "", ""], "AS KS AD", preset="modern")
        state = play(state, "bid open misere, pass, pass, pass, discard AS, discard KS, discard AD")
        while state.deal == 1 and not state.over:
            yield from [state] * (state.turn != 0 and len(state.legal) > 1)
            view = state.view(state.turn)
            state = state.play(rng.choice(view.legal) if state.turn else book.choose(view))


def seven_to_choose():
    moves = "bid 5H, bid 6S" + ", pass" * 5 + ", discard AC, discard KC, discard QC, discard JC"
    return dealt("seven-hand", [""] * 7, "AC KC QC JC", moves, scores=[0, 0, 0, 5, 5, 5, 5])


def rare_positions():
    """Each with the move that brings out a reason which random play seldom does."""
    returning = ["TS", "JS", "AS 9S 9C TC TD", "QS"]
    return [
        ("JH", dealt("euchre", ["JH 9H AS AC TD", "", "", ""], "TH", "pass, pass, order, discard TH")),
        ("AS", dealt("euchre", ["9H AS AC TD 9C", "", "", ""], "TH", "pass, order alone")),
        ("TD", dealt("euchre", ["9H AS KC TD 9C", "", "", ""], "TH", "pass, order alone")),
        ("order", dealt("euchre", ["9H AS KC TD 9C", "", "", ""], "TH", scores=[9, 6, 9, 6])),
        ("make D", dealt("euchre", ["JD 9D AC KC TC", "", "", ""], "TH", "pass, pass, pass, pass")),
        ("KS", dealt("euchre", ["TS", "QS", "KS 9S AD KD QD", "JS"], "9H", "order, discard 9H, TS, QS")),
        ("9S", dealt("euchre", returning, "9H", "order, discard 9H, TS, JS, AS, QS")),
        (
            "9C",
            dealt(
                "call-ace",
                ["9S", "JH AH KH 9C TC", "", ""],
                "AD",
                "pass, pass, pass, pass, pass, make H, call S, 9S",
            ),
        ),
        ("bid 6NT", dealt("five-hundred", ["JK", "", "", ""], preset="modern", joker_signal=True)),
        *((call, five_to_call()) for call in ("call AH", "call AS", "call KH", "call 7D", "alone")),
        ("8C", position(TO_THE_DISCARD)),
        ("6C", position(TO_THE_LEAD.format("7S"))),
        *((first, at_their_game_bid()) for first in ("bid 8S", "pass")),
        ("9S", five_to_call().play("call AS")),
        ("pass", dealt("five-hundred", ["AS 8S 7S KH 8H 7H 9C 8C 9D 8D", "", "", ""], preset="modern")),
        ("bid 7H", dealt("five-hundred", ["", "", "JH 8H", ""], moves="bid 6H, pass", preset="modern")),
        *((None, state) for state in at_misere()),
        ("5S", open_misere(LOW_CLUBS, "5S QS 8C KC 6D 7D KD 5H 6H")),
        ("8C", play(open_misere(LOW_CLUBS, "5H 6H 7H 8H 9H TH JH QH KC", "8C 9C 9S QS 8D KD"), "5H")),
        (
            "9C",
            play(
                open_misere(LOW_CLUBS, "8C 9C TC JC QC KC AC 8S 8D", "5H 6H 7H 8H 9H TH JH QH 9S"),
                "KC, 7H, 7C",
            ),
        ),
        *((None, state) for state in against_an_open_misere(Random(0))),
        *[("bid 7NT", dealt("five-hundred", ["JK", "", "", ""], moves="bid 6NT, pass", preset="modern"))] * 3,
        ("discard 9C", dealt("euchre", ["", "", "", "JH AH AC KC 9C"], "TH", "order")),
        ("make S", dealt("euchre", [""] * 4, "TH", "pass, " * 7, stick_the_dealer=True)),
        (
            "partner 6",
            dealt(
                "seven-hand",
                ["AS", *[""] * 6],
                "2C 3C 4C 5C",
                "bid 6S" + ", pass" * 6 + ", discard 2C, discard 3C, discard 4C, discard 5C",
            ),
        ),
        *((first, seven_to_choose()) for first in ("partner 0", "partner 2")),
        ("go under 9S 9C TC", dealt("euchre", ["9S 9C TC 9H AD", "", "", ""], "KH", going_under=True)),
        ("stand", dealt("ecarte", ["KH", ""], "7H", scores=[4, 0])),
        *((first, dealt("ecarte", ["QH JH", ""], "7H", scores=[0, 4])) for first in ["stand"] * 3),
        (None, short_of_stock()),
        ("misdeal", dealt("euchre", ["9S 9H TC TD 9D", "", "", ""], "TH", farmers_hand=True)),
        ("AH", two_packs("AH KH 9H 9H AS AS 9S 9S TS TS 9C 9C", "NT")),
        ("TS", two_packs("AS", "NT", "AS", second="AS TS")),
        ("pass", dealt("five-hundred", [""] * 4, moves="bid 6S, pass, bid 7S, pass", preset="modern")),
    ]


@pytest.fixture(scope="module")
def examiner():
    # The network's estimates are examined apart, so that what is seen does not depend on its choices.
    examiner, of_instinct = Examiner(), Examiner()
    for game, players, preset, options in TABLES:
        count = 200 if (game, players, preset) == ("euchre", 4, "modern") and not options else 70
        for n, state in enumerate(
            decisions(bowers.new(game, players, preset, 1, **options), examiner.rng, count)
        ):
            examiner.examine(state)
            if n % 7 == 0:
                view = state.view(state.turn)
                of_instinct.examine(state, ranked(view, instinct.assess(view)))
    for first, state in rare_positions() * 6:
        examiner.examine(state, first=first)
    return examiner


@pytest.mark.long
def test_every_fact_of_the_reason_for_every_move_is_true_of_the_cards(examiner):
    assert set(CHECKS) == set(Fact.__subclasses__())
    assert [kind.__name__ for kind in CHECKS if not examiner.seen[kind]] == []


@pytest.mark.long
def test_each_check_can_fail(examiner):
    """Words that were true of one position are held against others, and some must be found false."""
    others = [truth for examples in examiner.examples.values() for *_, truth in list(examples.values())[:6]]

    def is_refuted(kind, fact, words, truth):
        with suppress(
            bowers.BowersError,
            LookupError,
            AttributeError,
            TypeError,
            ValueError,
            StopIteration,
            ArithmeticError,
            AssertionError,
        ):
            return not CHECKS[kind][1](truth, fact, *words)

    def can_fail(kind):
        examples = list(examiner.examples[kind].values())[:30]
        truths = [*(truth for *_, truth in examples), *others]
        elsewhere = ((fact, words, truth) for truth in truths for fact, words, _ in examples)
        swapped = ((fact, words, truth) for fact, _, truth in examples for _, words, _ in examples)
        return any(is_refuted(kind, *each) for each in chain(swapped, elsewhere))

    assert [kind.__name__ for kind in CHECKS if not can_fail(kind)] == []


def told(state, *order, **figures):
    """The reasons, if the sampled deals rank these moves first. `figures` are the second move's."""
    view = state.view(state.turn)
    moves = [*map(view.read, order), *(move for move in view.legal if move not in order)]
    chances = {"make": 0.8, "euchred": 0.2}
    estimates = [
        Estimate(m, -view.table.usual_points * n, 0, 0, -n, 0.8, 3, chances | {"game": 0.9 - n / 100})
        for n, m in enumerate(moves)
    ]
    estimates[1] = estimates[1]._replace(**figures)
    return explained(view, estimates)


def test_a_pass_is_explained_by_the_bid_that_the_hand_suggests():
    state = dealt("seven-hand", ["JH 8H 5H 9C 8C 3S 7D", *[""] * 6])
    view, chances = state.view(0), {"make": 0.2, "euchred": 0.8}
    moves = sorted(view.legal, key=lambda move: (move != "pass", move != "bid 7S"))
    estimates = [Estimate(move, -n, 0, 0, -n, 0.2, 3, chances) for n, move in enumerate(moves)]
    assert explained(view, estimates)[0].why.endswith("Bid five in hearts and you go down most of the time.")


def calls_at(tables, count):
    rng = Random(1)
    for game, players, preset, options in tables:
        for state in decisions(bowers.new(game, players, preset, 2, **options), rng, count):
            if (view := state.view(state.turn)).kind in ("bid", "trumps") and view.table.hands_seen:
                yield view, rng


def test_a_pass_is_compared_with_the_cheapest_bid_in_a_good_suit():
    hands = ["", "AH KH QH 9H 8H 7S 6S 8C 7C 7D", "", ""]
    over_six = dealt("five-hundred", hands, moves="bid 6NT", preset="modern")
    why = told(over_six, "pass", "bid 10S")[0].why
    assert why.startswith("At hearts you hold five trumps")
    assert "Bid seven hearts and" in why
    hands[1] = "KS TS 7S 8H 6H 5H JC 6C KD 8D"
    spades_start_at_ten = dealt("five-hundred", hands, moves="bid 7D", preset="classic")
    assert "bid 9S" not in spades_start_at_ten.legal
    assert "spades" not in told(spades_start_at_ten, "pass", "bid 10S")[0].why
    auctions, seen = [table for table in PLAIN_TABLES if GAMES[table[0]].phases[0].kind == "bid"], 0
    for view, rng in calls_at(auctions, 60):
        if "pass" in view.legal:
            seen += 1
            explainer, bids = CardReasons(view, made_up(view, rng, "pass")), view.table.bids
            foil = bids[explainer.rivals()[0]]
            alike = [
                bids[m] for m in view.legal if m in bids and bids[m].trump == foil.trump and bids[m].tricks
            ]
            assert not foil.tricks or foil == alike[0]
            offers = {
                each.move
                for fact in explainer.said("pass").facts
                for each in vars(fact).values()
                if isinstance(each, Offer)
            }
            assert offers <= {foil.move}
    assert seen > 100


def test_the_reason_for_a_call_says_why_to_make_it_at_all():
    grounds = (
        calls.Holding,
        calls.LowCards,
        calls.Supports,
        calls.ShowsJoker,
        calls.Threat,
        calls.LoneMarchLoses,
    )
    for view, rng in calls_at(TABLES[::2], 40):
        call = rng.choice([move for move in view.legal if move != "pass"])
        said = CardReasons(view, made_up(view, rng, call)).said(call)
        assert "misere" in call or any(isinstance(fact, grounds) for fact in said.facts), said.text
        assert not re.search("leaves them in|too timid|your lowest", said.text, re.IGNORECASE)


def test_an_inkle_that_nobody_raises_can_be_explained():
    state = dealt("five-hundred", [""] * 4, moves="bid 6S, pass, pass", preset="modern", inkles=True)
    assert all(each.why for each in at_a_glance(state.view(3)))


def test_only_a_pass_leaves_them_in():
    faults = {each.move: each.why for each in told(at_their_game_bid(), "bid misere")}
    assert [move for move, why in faults.items() if "leaves them in" in why] == ["pass"]


def test_a_partner_who_has_passed_is_not_asked_for_his_suit():
    hands = ["", "", "JK AS KS 9S AH 8H AC 7C KD 7D", ""]
    for earlier, is_asked in (("pass, pass", False), ("", True)):
        seats = hands if earlier else hands[2:] + hands[:2]
        state = dealt("five-hundred", seats, moves=earlier, preset="modern")
        words = " ".join(each.why for each in told(state, "bid 6NT", "pass"))
        assert ("partner can still bid" in words.lower()) == is_asked


def test_kings_are_not_called_worthless_in_an_exchange():
    state = dealt("ecarte", ["KS KC 7D 8D 9C", ""], "7H", "propose, accept")
    view = state.view(0)
    everything = [*view.legal, Move("draw")]
    why = reasons(view, made_up(view, Random(0), everything[0]), everything)[0].text
    assert why == "You hold no trumps and two side kings, so change them all for the best chance of trumps."


def test_a_whole_discard_is_explained_by_the_cards_that_it_leaves():
    hands = ["JK JH JD AH KH AS KS 9C 8C 7D", "", "", ""]
    view = dealt("five-hundred", hands, "8D 9D 7S", "bid 8H, pass, pass, pass", preset="modern").view(0)

    def compared(good, bad):
        return for_plans(
            view, *([view.read(f"discard {card}") for card in each.split()] for each in (good, bad))
        )

    theme, praise, fault = compared("7D 8D 9D", "7D 8D 7S")
    assert (theme, praise) == ("making a void", "This leaves you no diamonds, so you can trump them.")
    assert fault.startswith("It is better to part with your seven of diamonds, eight of diamonds and nine")
    assert "no diamonds" not in compared("7D 8D 7S", "7D 8D AS").praise
    assert compared("7D 8D 9D", "JH JD 7D").fault.startswith("That gives up a trump")


def test_a_hand_that_is_shown_is_known_to_hold_nothing_else():
    hands = ["5S 6S 7S 8S 5C 6C 7C 4H 5H 4D", "AH AD KD QD JD TD 9D 8D 7D 6D", "", ""]
    moves = "bid open misere, pass, pass, pass, discard AS, discard KS, discard QS, 4H, AH"
    state = dealt("five-hundred", hands, "AS KS QS", moves, preset="modern")
    state = state.play(state.legal[0])
    count = Scene(state.view(1)).count
    assert count.outstanding("D", count.foes) == ["4D"]


@pytest.mark.parametrize("breach", [Breach.UNLIKELY, Breach.OVER_PARTNER])
def test_a_call_that_only_a_convention_puts_behind_is_told_so(breach):
    hands = ["", "", "JH 8H 7H AS KS 9C 8C 7C 9D 8D", ""]
    state = dealt("five-hundred", hands, moves="bid 6H, pass, bid 7H, pass, bid 8H", preset="modern")
    chances = {"make": 0.2, "euchred": 0.8}
    best, other, *_ = told(state, "pass", "bid 9H", value=50, breach=breach, chances=chances)
    assert "custom" in other.why
    assert best.why.startswith("You might think of nine hearts, but it is ruled out.")


def test_the_defence_to_an_open_misere_goes_by_the_hand_that_is_shown():
    state = open_misere(LOW_CLUBS, "5S QS 8C KC 6D 7D KD 5H 6H")

    def why(good, bad):
        return [each.why for each in told(state, good, bad)[:2]]

    assert why("5S", "8C")[0].startswith("The bidder has no spade to play under your five of spades")
    assert "may be caught with the jack of diamonds" in why("6D", "8C")[1]
    assert "can be rid of the queen of diamonds under your king of diamonds" in why("6D", "KD")[1]
    # A low heart was once called hard for him to get under, though he has none.
    for bad in ("QS", "KD"):
        assert "get under" not in why("5H", bad)[1]


def test_an_open_misere_that_gains_only_a_little_is_told_so():
    hands = ["", "5S 7S 9S 4H 6H TH 5C 8C 4D 9D", "", ""]
    state = dealt("five-hundred", hands, moves="bid 6H", preset="modern")
    chances = {"make": 0.55, "euchred": 0.45}
    _, other, *_ = told(state, "pass", "bid open misere", value=50, breach=Breach.GAMBLE, chances=chances)
    assert "far the best" in other.why


def test_an_ace_is_good_once_both_opponents_are_out_of_trumps():
    hands = ["JH JD AS 9C 9H", "TS 9S TD 9D TC", "AH KH QH KS QS", "JC QC KC JS QD"]
    state = dealt("euchre", hands, "TH", "order, discard TH, JH, 9S, QH, QD")
    best, trump, *_ = told(state, "AS", "9H")
    assert best.why.startswith(
        "Your ace of spades is the best spade left, and is good now that both opponents are out of trumps."
    )
    assert "can draw only your own side's" in trump.why


def test_a_small_trump_guards_the_left_bower():
    hands = ["AS KS QS TS 9S", "JD 9H AC KC 9C", "", "JH AH KH"]
    state = dealt("euchre", hands, "QH", "pass, pass, pass, order, discard QH, AS")
    assert told(state, "9C", "9H")[0].why.startswith("Your nine of hearts guards your left bower, so do not")


def test_a_raise_is_explained_by_what_partner_showed():
    hands = ["", "", "JH 8H AS KS 9C 8C 7C 9D 8D 7D", ""]
    state = dealt("five-hundred", hands, moves="bid 6H, pass", preset="modern")
    advice = {each.move: each.why for each in told(state, "bid 7H", "pass")}
    assert advice["bid 7H"].startswith("Partner's six hearts shows four or a strong three, and you add two")
    assert advice["bid 7S"].startswith("That promises four trumps")


def test_a_first_discard_is_explained_as_a_signal():
    advice = {each.move: each.why for each in told(position(TO_THE_DISCARD), "8C", "7S")}
    assert advice["8C"] == (
        "Your ace of spades is the best spade left, and the custom is to make your first discard from a suit "
        "that you do not want led: a discard from spades asks your side not to lead spades. "
        "As your first discard, it asks your side not to lead clubs."
    )
    assert "from spades asks your side not to lead spades" in advice["7S"]
    assert told(position(TO_THE_DISCARD), "7S", "8C")[0].why.endswith("but here this does better.")
    assert not any(
        "first discard" in each.why for each in told(position(TO_THE_DISCARD, signals=False), "8C", "7S")
    )


def test_a_lead_is_explained_by_partner_s_signal():
    state, custom = (
        position(TO_THE_LEAD.format("7S")),
        "Partner threw a spade as his first discard, and the custom is to lead another suit",
    )
    assert told(state, "6C", "5S")[0].why.startswith(custom)
    assert custom in told(state, "5S", "6C")[0].why
    assert custom not in told(position(TO_THE_LEAD.format("8D")), "6C", "5S")[0].why


@pytest.mark.parametrize("bid", ["bid 8S", "bid misere", "bid open misere"])
def test_a_bid_that_is_expected_to_fail_is_called_a_sacrifice_or_else_a_departure(bid):
    def best(state, *order):
        view, chances = state.view(1), {"make": 0.2, "euchred": 0.8}
        moves = [*map(view.read, order), *(move for move in view.legal if move not in order)]
        estimates = [
            Estimate(move, -100 * n, 0, 0, -100 * n, 0.2, 3, chances | {"game": 0.4 - n / 100})
            for n, move in enumerate(moves)
        ]
        return explained(view, estimates)[0].why

    danger = "they make their seven hearts they win the game"
    assert (
        best(at_their_game_bid(), bid, "bid 9S")
        == f"It is a sacrifice: you go down most of the time, but if {danger}."
    )
    assert best(at_their_game_bid(), "pass", bid).startswith(f"If {danger}, but defending gives you a better")
    assert best(at_their_game_bid(0), bid, "pass").endswith("expected to fail is only to save the game.")


def test_a_call_is_explained_by_what_the_card_does_for_the_hand():
    advice = {each.move: each.why for each in told(five_to_call(), "call AS", "call KS")}
    assert advice["call AS"].startswith(
        "The ace of spades is the best spade out, and you can lead your eight"
    )
    assert advice["call KS"].endswith("is higher than the king of spades, so that may leave it against you.")
    assert advice["call KH"].startswith("You hold the king of hearts yourself, so that finds no partner")
    assert advice["call 7D"].startswith("You have laid away the seven of diamonds, so that finds no partner")
    assert told(five_to_call(), "call AH")[0].why.startswith("The ace of hearts is the best trump out")


def test_nothing_that_is_said_gives_the_called_partner_away():
    hands = ["AS TC 9C 8C 7C 6C 5C 4C 3C 2C", "KS QS JS TS 7S 6S 5S 4S 3S 2S"]
    swapped = [hands[0].replace("AS", "KS"), hands[1].replace("KS", "AS")]
    one, other = (play(five_to_call(*each), "call AS, AC, 2C, 2S") for each in (hands, swapped))
    for _ in range(3):
        moves = one.legal
        assert one.view(one.turn).sides[1:3] == (None, None)
        said = [[(each.why, each.reason) for each in told(state, *moves)] for state in (one, other)]
        assert said[0] == said[1]
        assert not re.search("opponent|adversary|partner (is|has)", repr(said).lower())
        one, other = one.play(moves[-1]), other.play(moves[-1])


def test_an_ace_whose_twin_is_out_is_led_first():
    state = two_packs("AH KH 9H 9H AS AS 9S 9S TS TS 9C 9C", "NT")
    assert told(state, "AH", "9C")[0].why.startswith("The other ace of hearts has not been played")
    state = two_packs("AS", "NT", "AS", second="AS TS")
    assert told(state, "TS", "AS")[1].why.startswith("The first of equal cards wins")


def test_at_low_no_trumps_the_poor_cards_are_the_high_ones():
    best = told(two_packs("9S", "LO", "9S", second="AS TS KH KH QH QH KD KD QD QD KC KC"), "AS", "TS")[0]
    assert best.why == "You cannot beat the nine of spades, so play high and keep your ten of spades."


def test_a_departure_from_custom_is_said():
    state = dealt("euchre", ["JH 9H AS TC TD", "", "", ""], "TH", "pass, pass, order, discard TH")
    custom = "Partner has ordered from third seat, and the custom is to lead him a bower"
    assert told(state, "AS", "JH")[0].why.endswith(f"{custom}, but here this does better.")
    assert told(state, "JH", "AS")[0].why.startswith(f"{custom}: ")


def test_when_the_score_overrules_the_points_both_sentences_say_so():
    state = dealt("euchre", ["JH JD AH AS KS", "", "", ""], "9H", scores=[8, 5, 8, 5])
    best, alone, _ = told(state, "order", "order alone", points=3)
    assert best.why.endswith("most of the time. Do not go alone: a march with partner wins the game.")
    assert alone.reason.endswith(
        "89.0% of the time, against 90.0%. Allowing for the score, that is 1.60 behind."
    )
    best, passing, _ = told(state, "order", "pass", points=3)
    assert "at this score it does less to win the game" in passing.why


def test_a_game_that_the_coach_has_never_met(monkeypatch):
    page = (ROOT / "docs/develop/adding-a-game.md").read_text(encoding="utf-8")
    module = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module)
    monkeypatch.setitem(GAMES, "whist", module["GAME"])
    rng, examiner = Random(0), Examiner()
    for state in list(random_states(bowers.new("whist", seed=1), 0, limit=150)):
        if len(state.legal) > 1:
            examiner.examine(state)
            view = state.view(state.turn)
            estimates = [each._replace(chances={}) for each in made_up(view, rng)]
            words = " ".join(f"{each.why} {each.reason}" for each in explained(view, estimates))
            assert not re.search("euchre|bower|march|bid|contract", words), words
    assert examiner.seen[cards.Master] > 3


@pytest.mark.parametrize("game", GAMES)
def test_the_network_alone_can_be_explained_and_no_chance_is_made_up(game):
    for state in decisions(bowers.new(game, seed=1), Random(0), 25):
        view = state.view(state.turn)
        estimates = instinct.assess(view)
        words = " ".join(f"{each.why} {each.reason}" for each in explained(view, estimates)[:4])
        assert not re.search("every trick (by yourself )?hardly ever|Wins the game 0%", words)
        assert ("no figures" in words) == (game == "eureka")


@pytest.mark.subprocess
def test_reasons_and_puzzles_need_no_numba():
    code = "import sys, bowers.coach.advice, bowers.coach.puzzles as p; p.stock('euchre')[0].resuited(0)\n"
    code += "assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)

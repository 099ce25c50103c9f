"""What must hold in every game, at every table, under any options."""

import json
import pickle
from collections import Counter
from itertools import combinations, count, islice, pairwise
from random import Random

import pytest

import bowers
from bowers.core.events import FACE_UP
from bowers.core.holdings import Layout
from bowers.core.state import State, unpack
from bowers.games import GAMES
from tests.support import PLAIN_TABLES, allowed, random_states


def _short(game):
    return {"deals": 3} if "deals" in GAMES[game].options else {}


def _random_table(game, rng):
    """Options picked at random, again and again until they go together."""
    while True:
        options = {
            name: rng.choice(option.choices or (False, True))
            for name, option in game.options.items()
            if option.choices or option.type == "bool"
        }
        if "loner_euchred" in game.options:
            options["loner_euchred"] = rng.choice([2, 2, 4])
            options["lone_march"] = rng.choice([4, 4, 5])
        if "sentence" in game.options:
            options["sentence"] = rng.choice(["Été à Noël, déjà!", "aaaaaaaaaa", "Банан и ананас"])
        table = (game.name, rng.choice(game.players), rng.choice(list(game.presets)), options)
        if allowed(*table):
            return table


_rng = Random(1905)
TABLES = list(PLAIN_TABLES)
TABLES += [
    _random_table(game, _rng)
    for game in GAMES.values()
    for _ in range({"euchre": 24, "five-hundred": 16}.get(game.name, 3))
]
# Chance seldom finds the one pack that allows going under, or a revoke.
_EXCHANGES = {"going_under": True, "partners_best": True, "defend_alone": True}
TABLES += [("euchre", 4, "modern", _EXCHANGES | {"bury_upcard": bury}) for bury in (True, False) * 2]
_FIRST = _EXCHANGES | {"best_first": True, "must_hold_trump": True, "ace_no_face": True, "farmers_hand": True}
TABLES += [("euchre", 4, "modern", _FIRST | {"bury_upcard": bury}) for bury in (True, False) * 2]
TABLES += [("ecarte", 2, "classic", {"revokes": True})] * 3
# Nor does it try with every other switch those that need one size of table.
TABLES += [("euchre", 4, "modern", _FIRST | {"super_euchre": True})]
TABLES += [("five-hundred", 4, "modern", {"black_fours": True, "misere_keeps_joker": True})]
TABLES += [("five-hundred", 6, "modern", {"three_pairs": True, "bid_after_pass": True})]
_LATE_BIDS = ("bid_after_pass", "black_fours", "misere_any_time", "misere_keeps_joker")
TABLES += [("five-hundred", 4, "modern", dict.fromkeys(_LATE_BIDS, True))]


@pytest.fixture(
    scope="module", params=enumerate(TABLES), ids=[f"{t[0]}-{t[1]}-{t[2]}-{i}" for i, t in enumerate(TABLES)]
)
def states(request):
    seed, (game, players, preset, options) = request.param
    starts = (bowers.new(game, players, preset, n, **options, **_short(game)) for n in count(seed, 1000))
    return list(random_states(next(filter(_opens_with_the_rare_rule, starts)), seed))


def _opens_with_the_rare_rule(state):
    """Few deals turn up the joker, or give the eldest a hand that he may throw in."""
    options = state.options
    if options.get("benny"):
        return state.view(None).table.turn_up == "JK"
    return "misdeal" in state.legal or not (options.get("ace_no_face") or options.get("farmers_hand"))


def some(states, most=10):
    return [states[0], *Random(0).sample(states, min(most - 1, len(states))), states[-1]]


def viewers(state):
    return [*range(state.players), None]


@pytest.mark.parametrize("game", ["euchre", "five-hundred"])
def test_the_tables_try_every_two_switches_together(game):
    tried = [bowers.new(*table[:3], **table[3]).options for table in TABLES if table[0] == game]
    switches = [name for name, option in GAMES[game].options.items() if option.type == "bool"]
    untried = [{a, b} for a, b in combinations(switches, 2) if not any(on[a] and on[b] for on in tried)]
    at_odds = ({"going_under", "joker"}, {"going_under", "benny"}, {"black_fours", "three_pairs"})
    assert all(pair in at_odds for pair in untried), untried


def test_the_game_ends_with_winners(states):
    *during, last = states
    assert all(state.legal and not state.over and not state.winners for state in during)
    assert (last.over, last.turn, last.legal) == (True, None, ())
    assert last.winners
    assert len(last.scores) == last.players


def test_cards_are_conserved(states):
    for state in states:
        setup, (table, cards) = unpack(state)
        pack = Counter(table.pack(setup.options))
        assert Counter(card for place in cards.places for card in place) == pack
        view = state.view(None)
        assert (view.hand_sizes, view.stock_size) == (tuple(map(len, cards.hands)), len(cards.stock))
        if state.game == "eureka":
            on_table = [tile for row in table.rows for tile in (*row.spares, *map(row.letter, row.laid))]
        else:
            on_table = [card for _, card in table.plays]
            if table.turn_up and not table.taken_up:
                on_table.append(table.turn_up)
        assert sorted(on_table) == sorted(cards.places[FACE_UP])


def test_the_deal_passes_left_and_partners_score_alike(states):
    sheet = states[-1].view(None).sheet
    for result, following in pairwise(sheet):
        again = states[-1].closing_view(None, result.deal).outcome.kind == "misdeal"
        assert following.dealer == (result.dealer + (not again)) % states[0].players
    for team in states[0].view(None).table.teams:
        assert all(len({result.scores[seat] for seat in team}) == 1 for result in sheet)


def test_any_move_outside_legal_raises_and_changes_nothing(states):
    moves = sorted({move for state in states for move in state.legal})
    moves = Random(1).sample(moves, min(80, len(moves)))
    moves += map(
        bowers.Move, ["", "JK H", "bid 5NT", "discard", "partner 9", "lay 0", "call 1 from 9", "make X"]
    )
    for state in some(states):
        before = bowers.dumps(state)
        for move in moves:
            if move not in state.legal:
                with pytest.raises(bowers.IllegalMove, match=r"^[^\n]+[.!]$"):
                    state.play(move)
        assert bowers.dumps(state) == before


def test_every_legal_move_can_be_typed_and_played(states):
    for state in some(states):
        assert len(set(state.legal)) == len(state.legal)
        for move in state.legal:
            assert state.play(f" {move.swapcase()} ").moves[-1] == move


def test_only_the_seat_in_turn_has_moves(states):
    for state in some(states):
        for seat in viewers(state):
            assert state.view(seat).legal == (state.legal if seat == state.turn else ())


def test_records_and_pickles_round_trip(states):
    for state in some(states, 4):
        text = bowers.dumps(state)
        for again in (bowers.loads(text), pickle.loads(pickle.dumps(state))):
            assert again == state
            assert bowers.dumps(again) == text
            assert (again.turn, again.legal, again.scores) == (state.turn, state.legal, state.scores)
            assert again.view(0) == state.view(0)


def test_positions_retrace_the_game(states):
    assert [s.view(0) for s in states[-1].positions()] == [s.view(0) for s in states]


def test_a_view_is_plain_data_whose_sentences_take_names(states):
    for state in some(states):
        data = state.view(state.turn).to_json()
        assert json.loads(json.dumps(data)) == data
        sentences = [e["says"] for e in data["log"] + data["awards"]] + [r["summary"] for r in data["sheet"]]
        assert all(s.format(*"abcdefg"[: state.players]).endswith(".") for s in sentences)
        assert data["phase"] in (None, *GAMES[state.game].guide)


def _sent(view):
    return json.loads(json.dumps(view.to_json()))


def test_a_view_comes_back_from_its_json(states):
    """Only écarté's JSON forgets a seat's own cards, and only Eureka's log is cut short."""
    book, rng = bowers.bot("book", 1), Random(3)
    for state in some(states, 6):
        seat = rng.choice(viewers(state))
        for view in filter(None, (state.view(state.turn), state.view(seat), state.closing_view(seat))):
            again = bowers.View.from_json(_sent(view))
            assert again.to_json() == view.to_json()
            assert not view.table.has_tricks or vars(again.table) == vars(view.table)
            if view.table.has_tricks and view.table.may_see_discards:
                assert again == view
            elif view.turn is not None:
                assert again.sample(rng).view(view.seat).to_json() == view.to_json()
                assert not view.legal or book.choose(again) in view.legal


def test_a_sampled_state_gives_the_same_view_and_could_have_been_played(states):
    rng = Random(2)
    for state in some(states):
        for seat in {state.turn, rng.randrange(state.players), None}:
            view = state.view(seat)
            sample = view.sample(rng)
            assert sample.view(seat) == view
            assert sample.view(seat).to_json() == view.to_json()
            # Loading replays every move, checking it against the sampled hands.
            replayed = bowers.loads(bowers.dumps(sample))
            assert replayed.hands == sample.hands
            assert {**replayed.view(seat).to_json(), "sheet": 0} == {**view.to_json(), "sheet": 0}


def _swapped(state, a, b):
    """The same deal and moves with two cards exchanged, or None if the moves no longer stand."""
    setup, (table, cards) = unpack(state)
    other = {a: b, b: a}
    hands = tuple(tuple(sorted(other.get(card, card) for card in hand)) for hand in cards.layout.hands)
    stock = tuple(other.get(card, card) for card in cards.layout.stock)
    setup = setup._replace(seed="another", layouts={table.number: Layout(hands, stock)})
    twin = State(setup, setup.deal(table.number, table.dealer, table.scores_before))
    for move in cards.moves:
        words = [word if move.verb in ("bid", "call") else other.get(word, word) for word in move.split()]
        spelt = " ".join(words[:2] + sorted(words[2:]) if move.verb == "go" else words)
        if spelt not in twin.legal:
            return None
        twin = twin.play(spelt)
    return twin


def _swapped_pile(state, rng):
    setup, (table, cards) = unpack(state)
    drawn = cards.layout.stock[: len(cards.layout.stock) - len(cards.stock)]
    stock = (*drawn, *rng.sample(cards.stock, len(cards.stock)))
    setup = setup._replace(seed="another", layouts={1: Layout(cards.layout.hands, stock)})
    twin = State(setup, setup.deal(1, table.dealer, table.scores_before))
    for move in cards.moves:
        twin = twin.play(move)
    return twin


def _twins(state, seat, rng):
    if state.game == "eureka":
        yield _swapped_pile(state, rng)
        return
    setup, (table, cards) = unpack(state)
    events = cards.events
    seen = {c for e in events if e.seen_by is None or seat in e.seen_by for c in e.cards}
    seen |= set(cards.layout.hands[seat] if seat is not None and table.hands_seen else ())
    # That nobody marked écarté's king is public, though the card is not seen.
    unseen = sorted(set(table.pack(setup.options)) - seen - {getattr(table, "king", None)})
    for _ in range(8 * (len(unseen) > 1)):
        if twin := _swapped(state, *rng.sample(unseen, 2)):
            yield twin


def test_swapping_unseen_cards_changes_no_view_and_no_bot_move(states):
    rng, compared = Random(3), 0
    for state in some([s for s in states if s.deal == 1], 8):
        for seat in {state.turn, rng.randrange(state.players), None}:
            view = state.view(seat)
            for twin in islice(_twins(state, seat, rng), 2):
                compared += 1
                assert twin.view(seat) == view
                assert twin.view(seat).to_json() == view.to_json()
                assert twin.view(seat).sample(4).hands == view.sample(4).hands
                for name in ("random", "book") if view.legal else ():
                    assert bowers.bot(name, 5).explain(twin.view(seat)) == bowers.bot(name, 5).explain(view)
    assert compared >= 5


def test_book_finds_a_legal_move_and_a_reason_anywhere(states):
    book = bowers.bot("book", 1)
    for state in states[:-1]:
        move, why = book.explain(state.view(state.turn))
        assert move in state.legal
        assert why[0].isupper()
        assert why.endswith(".")

"""Nobody is credited with another's play: in a table's record, on its score sheet or in My play."""

import asyncio
import json
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import bowers
from bowers.app.practice.profile import PlayedGame
from bowers.app.practice.tally import tallied
from bowers.app.protocol.limits import DEFAULT_LIMITS
from bowers.app.protocol.messages import NewTable
from bowers.app.rooms import catalogue, game
from bowers.app.rooms.client import Client
from bowers.app.rooms.positions import Positions
from bowers.app.rooms.room import Room
from bowers.app.rooms.services import Services, StoredRoom
from bowers.app.rooms.settings import Guest
from bowers.coach.grading import moments
from bowers.games import GAMES
from bowers.records import proxies
from bowers.tricks import claiming
from tests.app.rooms.test_alone import Book, Memory
from tests.support import random_states

CODE = "222222"
TABLES = {
    "euchre": {"deals": 3},
    "ecarte": {"deals": 2},
    "five-hundred": {"deals": 1},
    "eureka": {"sentence": "Tea in the parlor"},
}


class Table:
    """A room with Ann in seat 0, and a note beside it of who really made each move."""

    def __init__(self, name, origin=None):
        self.loop, self.store, self.rng = asyncio.Runner(), Memory(), Random(0)
        self.services = Services(self.store, Book())
        plan = catalogue.settings_for(NewTable(game=name, options=TABLES[name]), Book())
        plan = plan.replace(secret="s", host="Ann", origin=origin).with_player_seated("Ann", "Ann", "", 0)
        self.store[CODE] = StoredRoom(plan)
        self.reload()
        self.loop.run(self.room.start())
        self.makers = ["someone"] * len(self.room.state.moves)

    def reload(self):
        async def load():
            self.room = Room(CODE, self.store[CODE], self.services)
            await self.room.restore(self.store[CODE].ending)

        self.loop.run(load())

    def move(self, agent="player"):
        """`agent` moves if the seat is a person's. Gives False when the game is over."""
        state = self.room.state
        if state.over:
            return False
        seat = self.room.settings.seats[state.turn]
        moves = [bowers.bot("book", self.rng.random()).choose(state.view(state.turn))]
        agent = agent if seat.holder else "bot"
        if agent == "claim":
            claimed = claiming.play_out(state) if state.view(None).table.has_tricks else ()
            agent, moves = ("claim", list(claimed)) if claimed else ("player", moves)
        self.loop.run(self.room.play(state.turn, agent, moves))
        self.makers += [seat.name if agent == "player" else agent] * len(moves)
        return True

    def admit(self, number, name):
        plan, state = self.room.settings, self.room.state
        seat = plan.seats[number].replace(guest=Guest(holder=name, name=name, admitted=True))
        plan = plan.with_seat(number, seat)
        self.loop.run(
            self.room.update_settings(plan if "deals" in state.options else plan.with_guests_seated(1))
        )

    def substitute(self, number, name):
        room = self.room
        seat = room.settings.seats[number].replace(
            holder=name, name=name, since=room.state.deal, took_over=room.version
        )
        self.loop.run(room.update_settings(room.settings.with_seat(number, seat)))

    @property
    def record(self):
        return self.loop.run(self.room.public_record())

    def position(self, cause="hello", seat=None):
        async def told():
            client = Client("", local=True, limits=DEFAULT_LIMITS)
            client.brief, client.seat = True, seat
            return json.loads(
                Positions(self.room, self.room.state, cause, self.room.autoplay).for_client(client)
            )

        return self.loop.run(told())

    def tally(self, seat):
        return tallied(PlayedGame(code=CODE, game=self.room.settings.game, seat=seat, at=1), self.record)


@pytest.fixture
def open_table():
    tables = []
    yield lambda *terms: tables.append(Table(*terms)) or tables[-1]
    for table in tables:
        table.loop.close()


class Evening(RuleBasedStateMachine):
    table = None

    @initialize(name=st.sampled_from(list(TABLES)))
    def sit_down(self, name):
        self.table, self.people = Table(name), 0

    def playing(self):
        return not self.table.room.state.over

    @precondition(playing)
    @rule(agent=st.sampled_from(["player", "stand_in", "clock", "claim"]), moves=st.sampled_from([1, 5, 20]))
    def play(self, agent, moves):
        for _ in range(moves):
            self.table.move(agent)

    @precondition(playing)
    @rule(number=st.integers(0, 1))
    def take_a_seat(self, number):
        self.people += 1
        take = self.table.substitute if self.table.room.settings.seats[number].holder else self.table.admit
        take(number, f"Guest {self.people}")

    @precondition(lambda self: self.table.room.undo_point(0) is not None and not self.people)
    @rule()
    def undo(self):
        room = self.table.room
        self.table.loop.run(room.undo(0, room.undo_point(0)))
        del self.table.makers[len(room.state.moves) :]

    @rule()
    def restart(self):
        self.table.reload()

    @invariant()
    def a_persons_moves_in_the_record_are_those_that_he_made(self):
        table = self.table
        if not game.has_record(table.room.state):
            return
        written, seats = bowers.loads(table.record), table.room.settings.seats
        made_by = proxies.made_by(written)
        for number, before in enumerate(list(written.positions())[:-1]):
            maker = table.makers[number]
            assert (number not in made_by) == (maker == (seats[before.turn].name or "bot")), (number, maker)

    def teardown(self):
        if self.table:
            while self.table.move():
                pass
            self.a_persons_moves_in_the_record_are_those_that_he_made()
            self.table.loop.close()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=12, derandomize=True, deadline=None)


@pytest.mark.parametrize("name", GAMES)
def test_the_log_gives_each_move_to_the_seat_whose_turn_it_was(name):
    *before, last = random_states(bowers.new(name, seed=1, **({} if name == "eureka" else {"deals": 2})), 1)
    assert list(proxies.turns(last)) == [(each.deal, each.turn) for each in before]


def test_whoever_takes_a_bots_seat_for_the_last_move_of_eureka_has_not_won_the_game(open_table):
    rehearsal, table = open_table("eureka"), open_table("eureka")
    while rehearsal.move():
        pass
    while len(table.makers) < len(rehearsal.makers) - 1:
        table.move()
    (winner,) = rehearsal.room.state.winners
    (table.substitute if winner == 0 else table.admit)(winner, "Late")
    table.move()
    assert table.room.state.winners == (winner,)
    assert (table.tally(winner).own_result, table.tally(winner).won) == (False, False)
    his = [each for each in moments(bowers.loads(table.record)) if each.state.turn == winner]
    assert sum(not each.made_by for each in his) <= 1 < len(his)


def test_eurekas_log_and_result_say_what_the_bot_did_before_its_seat_was_taken(open_table):
    table = open_table("eureka")
    while sum(step.seat == 1 for step in table.room.steps) < 3:
        table.move()
    assert table.position()["proxies"] == []
    table.admit(1, "Late")
    assert [(each["seat"], each["agent"]) for each in table.position()["proxies"]] == [(1, "bot")] * 3
    while table.move():
        pass
    assert table.position()["view"]["sheet"][0]["remarks"] == ["A bot made 3 moves before {1} sat down."]
    assert list(proxies.made_by(bowers.loads(table.record)).values()) == ["bot"] * 3


def test_a_game_that_a_stand_in_played_gives_no_result_and_no_calls(open_table):
    table = open_table("euchre")
    while table.room.state.deal == 1:
        table.move()
    while table.move("stand_in"):
        pass
    tally = table.tally(0)
    assert (tally.own_result, tally.won, sum(each.deals for each in tally.seats.values())) == (
        False,
        False,
        1,
    )
    first, *rest = table.position()["view"]["sheet"]
    assert "remarks" not in first
    said = [each["remarks"][0].split() for each in rest]
    assert sum(int(words[3]) for words in said) == table.makers.count("stand_in")
    assert {(words[1], words[-1]) for words in said} == {("stand-in", "{0}.")}


def test_the_sheet_names_the_bot_for_the_deals_before_a_person_came(open_table):
    table = open_table("euchre")
    names = table.room.settings.names
    table.admit(1, "Late")
    table.admit(2, "Later")
    while table.room.state.deal == 1:
        table.move()
    (result,) = table.position("move")["view"]["sheet"]
    plain = json.dumps(table.room.state.view(None).to_json()["sheet"][0])
    assert json.dumps(result) == plain.replace("{1}", names[1]).replace("{2}", names[2]) != plain


def test_a_table_that_goes_on_from_a_record_numbers_its_own_moves_after_the_records(open_table):
    *_, state = list(random_states(bowers.new("euchre", seed=1, deals=3), 1))[:6]
    table = open_table("euchre", bowers.dumps(proxies.noting(state, {0: "predecessor"})))
    while table.move("clock"):
        pass
    clocked = {number: "clock" for number, maker in enumerate(table.makers) if maker == "clock"}
    assert proxies.made_by(bowers.loads(table.record)) == {0: "predecessor"} | clocked


@pytest.mark.parametrize("name", TABLES)
def test_a_finished_table_looks_the_same_without_playing_its_earlier_deals(open_table, name, monkeypatch):
    table = open_table(name)
    for agent in ("player", "clock", "stand_in"):
        table.move(agent)
    table.admit(1, "Ben")
    while table.move(table.rng.choice(["player", "clock", "claim"])):
        pass
    seats = [None, *range(table.room.state.players)]
    positions, record = [table.position(seat=seat) for seat in seats], table.record
    with monkeypatch.context() as without_replay:
        without_replay.delattr("bowers.app.rooms.move_credit.replay")
        without_replay.delattr("bowers.app.rooms.game.replay")
        table.reload()
        assert [table.position(seat=seat) for seat in seats] == positions
    assert table.record == record

"""A restore loses nothing: not of the device's, and not of the backup's."""

import asyncio
import copy
import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bowers.app.practice.grades import Grades
from bowers.app.practice.repository import parsed
from bowers.app.rooms import fairness
from bowers.hosts.offline import grading
from tests.hosts.offline.tabs import Tab
from tests.hosts.offline.test_worker import BACKUP, in_a_loop

SHORT = {"game": "euchre", "bots": "book", "options": {"deals": 1}}
devices, picks = st.integers(0, 1), st.integers(0, 5)


@pytest.fixture(autouse=True)
def _known_deals_and_no_grading(monkeypatch):
    monkeypatch.setattr(fairness, "new_secret", lambda: "the same at every table")
    monkeypatch.setattr(grading, "grade_decisions", lambda *_: Grades(1, [], last=True))


def line(table):
    return table["opening"], *(move for step in table["steps"] for move in step[3])


def is_over(table):
    return table["standing"]["status"] == "over"


def in_my_play(backup):
    """The games that My play has, or is going to count."""
    journal = parsed(backup["journal"] or None)
    counted = {each.code for each in journal.games}
    return {
        line(table)
        for table in backup["tables"]
        if table["code"] in counted
        or (is_over(table) and table["listed"] and table["updated"] > journal.since)
    }


class TwoDevices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.tabs, self.backups = asyncio.Runner(), [Tab(), Tab()], []

    def code(self, device, pick):
        codes = list(self.tabs[device].database.tables)
        return codes[pick % len(codes)]

    @initialize()
    def share_a_game(self):
        self.deal(0)
        self.back_up(0)
        self.restore(1, 0)

    @rule(device=devices)
    def deal(self, device):
        self.loop.run(self.tabs[device].deal(**SHORT))
        self.loop.run(self.tabs[device].leave())

    @rule(device=devices, pick=picks, moves=st.sampled_from([1, 2, 20]), choice=st.sampled_from([0, -1]))
    def play(self, device, pick, moves, choice):
        async def play(tab):
            await tab.join(self.code(device, pick))
            for _ in range(moves):
                if legal := tab.position["view"]["legal"]:
                    await tab.say("move", version=tab.position["version"], moves=[legal[choice]])
                    await tab.await_turn()
            await tab.leave()

        self.loop.run(play(self.tabs[device]))

    @rule(device=devices, pick=picks)
    def undo(self, device, pick):
        async def undo(tab):
            await tab.join(self.code(device, pick))
            await tab.say("undo", version=tab.position["version"])
            await tab.leave()

        self.loop.run(undo(self.tabs[device]))

    @rule(device=devices, pick=picks)
    def remove(self, device, pick):
        self.loop.run(self.tabs[device].ask("DELETE", f"mine/{self.code(device, pick)}"))
        self.loop.run(asyncio.sleep(0.001))

    @rule(device=devices, method=st.sampled_from(["POST", "DELETE"]))
    def count_or_erase_my_play(self, device, method):
        self.loop.run(self.tabs[device].ask(method, "my-play"))

    @rule(device=devices)
    def back_up(self, device):
        self.backups.append(self.tabs[device].database.back_up())

    @rule(device=devices)
    def copy_to_the_other(self, device):
        self.back_up(device)
        self.restore(1 - device, len(self.backups) - 1)

    @rule(device=devices, pick=picks)
    def restore(self, device, pick):
        tab, backup = self.tabs[device], self.backups[pick % len(self.backups)]
        before = tab.database.back_up()
        assert "error" not in self.loop.run(tab.restore(backup))
        after = tab.database.back_up()

        for table in before["tables"] + backup["tables"]:
            homes = [each for each in after["tables"] if line(each)[: len(line(table))] == line(table)]
            assert any(
                each["listed"] >= table["listed"] and is_over(each) >= is_over(table) for each in homes
            )
        assert in_my_play(after) >= in_my_play(before) | in_my_play(backup)
        assert not any(self.loop.run(tab.restore(backup)).values())
        assert tab.database.back_up()["tables"] == after["tables"]

    def teardown(self):
        self.loop.close()


@pytest.mark.long
class TestTwoDevices(TwoDevices.TestCase):
    settings = settings(max_examples=50, stateful_step_count=20, derandomize=True, deadline=None)


async def first_choice(tab):
    while len(tab.position["view"]["legal"]) == 1:
        await tab.move()


@in_a_loop
async def test_a_finished_game_is_not_replaced_by_a_copy_with_many_moves_taken_back():
    phone, tablet = await Tab().deal(**SHORT), Tab()
    await first_choice(phone)
    await tablet.restore(phone.database.back_up())
    record = await phone.play_out()
    await tablet.join(phone.code)
    while tablet.position["version"] <= phone.position["version"]:
        version = tablet.position["version"]
        await tablet.say("move", version=version, moves=tablet.position["view"]["legal"][-1:])
        await tablet.await_turn()
        await tablet.say("undo", version=tablet.position["version"])
    await phone.restore(tablet.database.back_up())
    assert await Tab(phone.database).ask("GET", f"tables/{phone.code}/record") == record


@in_a_loop
async def test_a_game_that_went_two_ways_is_kept_twice_however_often_backups_go_back_and_forth():
    phone, tablet = await Tab().deal(**SHORT), Tab()
    await first_choice(phone)
    await tablet.restore(phone.database.back_up())
    await tablet.join(phone.code)
    await tablet.say("move", version=tablet.position["version"], moves=tablet.position["view"]["legal"][-1:])
    await tablet.await_turn()
    records = {await phone.play_out(), await tablet.play_out()}
    for tab in (phone, tablet):
        await tab.leave()
        await tab.ask("POST", "my-play")
    assert await phone.restore(tablet.database.back_up()) == {"added": 0, "advanced": 0, "copied": 1}
    for giver, taker in [(phone, tablet), (tablet, phone)] * 2:
        await taker.restore(giver.database.back_up())
        assert {await taker.ask("GET", f"tables/{code}/record") for code in taker.database.tables} == records
        assert len(taker.database.tables) == (await taker.ask("POST", "my-play"))["games"][0]["played"] == 2


@in_a_loop
async def test_a_removed_game_comes_back():
    tab = await Tab().deal(**SHORT)
    await tab.leave()
    backup = tab.database.back_up()
    await tab.ask("DELETE", f"mine/{tab.code}")
    assert (await tab.restore(backup))["added"] == 1
    assert [each["code"] for each in json.loads(await tab.database.summaries())] == [tab.code]


@in_a_loop
async def test_what_was_erased_from_my_play_stays_out_of_it_on_a_new_device():
    old, new = await Tab().deal(**SHORT), await Tab().deal(**SHORT)
    await new.play_out()
    await old.play_out()
    await old.ask("DELETE", "my-play")
    await new.restore(old.database.back_up())
    await new.ask("POST", "my-play")
    assert [each.code for each in parsed(new.database.text).games] == [new.code]


@in_a_loop
async def test_a_longer_copy_that_cannot_be_played_replaces_nothing():
    tab = await Tab().deal(**SHORT)
    (table,) = copy.deepcopy(kept := tab.database.back_up())["tables"]
    table["version"] += 1
    table["steps"].append([table["version"], 0, "player", ["nonsense"], True])
    await tab.restore({"tables": [table], "journal": ""})
    assert tab.database.back_up()["tables"][0] == kept["tables"][0]


GAME = BACKUP["tables"][0]


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ([{}] * 20_001, "at most 20,000 games"),
        ([GAME] * 101, "101 copies"),
        ([GAME | {"steps": [{}] * 600_000}], "far too long"),
        ([GAME | {"chat": [{}] * 100_000}], "far too long"),
        ([GAME | {"steps": [[1, 0, "bot", [0] * 100_000, False]]}], "far too long"),
        ([GAME | {"opening": "x" * 10_000_000}], "far too long"),
        ([GAME, []], "game 2"),
    ],
    ids=range(7),
)
@in_a_loop
async def test_a_bloated_backup_is_refused_before_it_is_validated(tables, reason):
    tab = Tab()
    assert reason in (await tab.restore({"tables": tables, "journal": ""}))["message"]
    assert tab.database.tables == {}

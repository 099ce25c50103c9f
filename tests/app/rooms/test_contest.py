import pytest

from bowers.app.rooms import contest
from bowers.app.rooms.settings import RoomSettings, Seat

NAMES = "north", "east", "south", "west"


def table(*leavers):
    seats = tuple(Seat(bot="book", holder=name, name=name) for name in NAMES)
    settings = RoomSettings(
        game="euchre", preset="modern", options={}, pace=0, clock=30, host="", secret="s", seats=seats
    )
    for seat, name in enumerate(NAMES):
        settings = contest.with_contender(settings, seat, name, address=name)
    for name in leavers:
        settings = contest.with_departure(settings, name)
    return settings


@pytest.mark.parametrize(
    ("leavers", "winners", "results"),
    [
        ((), None, "- - - -"),
        ((), (0, 2), "won lost won lost"),
        ((), (0, 1, 2, 3), "drew drew drew drew"),
        (("north",), None, "lost - - -"),
        (("north",), (1, 3), "lost won excused won"),
        (("north",), (0, 2), "lost lost won lost"),
        (("north", "south"), None, "lost won excused won"),
        (("north", "east"), (0, 2), "lost lost won excused"),
    ],
)
def test_leaving_is_a_loss_for_the_leaver_alone(leavers, winners, results):
    found = contest.results(table(*leavers), winners)
    assert " ".join(found.get(name, "-") for name in NAMES) == results

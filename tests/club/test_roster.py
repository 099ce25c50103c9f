"""Which of a club's members may be one person."""

import pytest

from bowers.club.evening import Player
from bowers.club.roster import Roster


def asked(*evenings):
    roster = Roster({str(code): [Player(name) for name in names] for code, names in enumerate(evenings)})
    return [(later.name, earlier.name) for later, earlier in roster.doubts()]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("Jose Nunez", "José Núñez"),
        ("Núñez, José", "José Núñez"),
        ("Ann", "Ann Lee"),
        ("Ann L.", "Ann Lee"),
        ("A. Lee", "Ann Lee"),
        ("Anne Lee", "Ann Lee"),
        ("Chris Penn", "Christopher Penn"),
        ("Jhon Smith", "John Smith"),
        ("Mary-Jo OBrien", "Mary Jo O'Brien"),
        ("Zoe", "Zoë"),
    ],
)
def test_a_near_name_is_asked_about_unless_both_were_there(later, earlier):
    assert asked([later], [earlier]) == [(later, earlier)]
    assert asked([later], [later, earlier]) == []


@pytest.mark.parametrize(
    ("later", "earlier"),
    [("Ann Lee", "Bob Lee"), ("Ann Lee", "Ann Wick"), ("Al", "Alice Penn"), ("Tim", "Tom"), ("?", "!")],
)
def test_other_names_are_not(later, earlier):
    assert asked([later], [earlier]) == []


def test_a_name_that_two_members_share_means_neither():
    roster = Roster({"B": [Player("Ann", member="one")], "A": [Player("ann", member="other")]})
    assert (roster.known_as("Ann", set()), roster.known_as("ANN", {"one"})) == (None, "other")

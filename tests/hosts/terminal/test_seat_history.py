"""A resumed game keeps each move with whoever made it."""

import bowers
from bowers.hosts.terminal.seating import seated
from bowers.records import proxies
from tests.support import dealt, finish_deal

NAMES = ["Ann", "Ben", "Cy", "Di"]


def moves_of(state, *seats):
    return [number for number, turn in enumerate(proxies.turns(state)) if turn.seat in seats]


def test_a_newcomer_is_given_neither_a_bots_moves_nor_another_persons():
    state = finish_deal(seated(bowers.new("euchre", seed=1), ["Ann", "book", "Cy", "book"], None))
    assert proxies.made_by(state) == {}
    resumed = seated(state, ["Eve", "Flo", "cy", "book"], None)
    assert proxies.made_by(resumed) == dict.fromkeys(moves_of(state, 0), "predecessor") | dict.fromkeys(
        moves_of(state, 1), "bot"
    )


def test_bots_that_play_on_under_peoples_names_are_their_stand_ins(run, tmp_path):
    start = finish_deal(bowers.new("euchre", seed=1, names=NAMES, deals=2))
    bowers.records.save(start, tmp_path / "start.toml")
    seats = ("--seats", "book,book,book,book", "--pace", "0")
    played = run("play", "start.toml", "--resume", "--save", "game.toml", *seats)
    state = bowers.load(tmp_path / "game.toml")
    assert proxies.made_by(state) == dict.fromkeys(range(len(start.moves), len(state.moves)), "stand_in")
    said = f"A stand-in made {len(moves_of(state, 1)) - len(moves_of(start, 1))} moves for Ben, in deal 2."
    assert said in played.stdout
    assert said in run("replay", "game.toml").stdout
    # Ben comes back to his own seat, and his first deal is still his.
    assert proxies.made_by(seated(state, NAMES, None)) == proxies.made_by(state)


def test_a_claims_cards_are_noted_and_undo_takes_the_note_back(run, tmp_path):
    hands = ["JH JD AH KH AS", "9S TS JS QS KS", "9C TC JC QC KC", "9D TD QD KD AD"]
    start = dealt("euchre", hands, "9H", "order alone, discard 9D, JH, 9S, 9H")
    bowers.records.save(start, tmp_path / "start.toml")
    flags = ("--resume", "--bot", "book", "--pace", "0")
    run("play", "start.toml", *flags, "--save", "claimed.toml", typed="claim\n")
    claimed = proxies.made_by(bowers.load(tmp_path / "claimed.toml"))
    assert claimed == dict.fromkeys(range(5, 17), "claim")
    run("play", "start.toml", *flags, "--save", "undone.toml", typed="claim\nundo\n")
    assert "made_by" not in bowers.load(tmp_path / "undone.toml").notes

"""`bowers play` as a real process: piped, and on a terminal."""

import re
import signal
import sys

import pexpect
import pytest

import bowers
from bowers.bots.base import Bot
from bowers.games import GAMES
from bowers.records import save
from bowers.terminal.screen import Screen
from bowers.terminal.seating import seated
from bowers.terminal.sitting import Sitting
from tests.support import ROOT, dealt

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
HANDS = ["JH JD AH KH AS", "9S TS JS QS KS", "9C TC JC QC KC", "9D TD QD KD AD"]


@pytest.fixture
def sit(run, tmp_path):
    """Resume a state with `book` for company, type some lines, and get the screen and the saved game."""

    def sit(state, typed, *arguments, **environment):
        save(state, tmp_path / "start.toml")
        (tmp_path / "game.toml").unlink(missing_ok=True)
        flags = ("--resume", "--bot", "book", "--save", "game.toml", *arguments)
        done = run("play", "start.toml", *flags, typed=typed, **environment)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout, bowers.load(tmp_path / "game.toml")

    return sit


@pytest.fixture
def terminal(home, tmp_path):
    started = []

    def start(*arguments, **environment):
        command = ["-m", "bowers", *arguments, "--pace", "0", "--bot", "book"]
        options = {"env": {**home, **environment}, "cwd": tmp_path, "encoding": "utf-8", "timeout": 120}
        started.append(pexpect.spawn(sys.executable, command, dimensions=(40, 100), **options))
        started[-1].delaybeforesend = None
        return started[-1]

    yield start
    for child in started:
        child.close(force=True)


@on_a_terminal
@pytest.mark.parametrize("game", GAMES)
def test_a_person_plays_a_whole_game(terminal, tmp_path, game):
    child, book = terminal(game, "--seed", "1", "--save", "game.toml"), bowers.bot("book", 1)
    typed = 0
    while child.expect([r"\n(\x1b\[\?\d+h)?> ", "the game\\."]) == 0:
        # The record on disk is always the position on the screen.
        child.sendline(book.choose(bowers.load(tmp_path / "game.toml").view(0)).lower())
        typed += 1
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, bowers.load(tmp_path / "game.toml").over, typed > 5) == (0, True, True)


@on_a_terminal
@pytest.mark.parametrize("stop", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
def test_nothing_is_lost_when_the_program_is_stopped(terminal, run, tmp_path, stop):
    child = terminal("play", "euchre", "--seed", "4")
    child.expect("> ")
    child.sendline("order it up")
    child.expect("Lead a card.*> ")
    child.kill(stop)
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    run("play", "ecarte", "--bot", "book")
    resumed = run("play", "euchre", "--resume").stdout
    assert "You ordered it up." in resumed
    assert "Lead a card." in resumed
    assert len(list(tmp_path.glob("data/bowers/records/*.toml"))) == 2


@on_a_terminal
def test_colour_is_used_unless_no_color_is_set(terminal):
    for environment, coloured in (({}, True), ({"NO_COLOR": "1"}, False)):
        child = terminal("play", "euchre", "--seed", "4", **environment)
        child.expect("> ")
        assert bool(re.search(r"\x1b\[(\d;)*3\dm", child.before)) == coloured


@on_a_terminal
def test_people_see_only_their_own_cards_between_clearings(terminal, tmp_path):
    save(dealt("euchre", HANDS, "9H"), tmp_path / "start.toml")
    child = terminal("play", "start.toml", "--resume", "--seats", "Ann,Ben,book,Di", "--ascii")
    screens = []
    for name, line in (("Ann", "pass"), ("Ben", "order"), ("Di", "qd"), ("Ann", "quit")):
        child.expect(f"Pass the keyboard to {name}")
        assert not re.search(
            r"\b(JH|JD|QS|KS|QD|KD)\b", re.sub(r"\x1b\[[\d;]*m", "", child.before.split("\x1b[3J")[-1])
        )
        child.sendline("")
        child.expect(f"{name}> ")
        screens.append(
            set(
                re.findall(r"\b(JH|KS|QD)\b", re.sub(r"\x1b\[[\d;]*m", "", child.before.split("\x1b[3J")[-1]))
            )
        )
        child.sendline(line)
    assert screens == [{"JH"}, {"KS"}, {"QD"}, {"JH"}]


def test_piped_output_is_plain_and_shows_no_other_hand(sit):
    screen, _ = sit(dealt("euchre", HANDS, "9H"), "order\n", "--ascii")
    assert screen.isascii()
    assert "\x1b" not in screen
    assert "|JH ||JD ||AH ||KH ||AS |" in screen
    assert "Trumps: hearts." in screen
    assert not re.search(r"\b(9D|10D|QD|KD|AD|KS|KC)\b", screen)


def test_bad_lines_say_why_and_change_nothing(sit):
    start = dealt("euchre", HANDS, "9H", "order, discard 9D")
    screen, state = sit(start, "zz\nj\nks\npass\n\n\x1b[2J\n")
    for reason in ('"zz" is not a move', "Which do you mean: J♥ or J♦?", "You do not hold K♠."):
        assert reason in screen
    assert "\x1b" not in screen
    assert state.moves == start.moves


def test_commands(sit):
    screen, _ = sit(
        dealt("euchre", HANDS, "9H", "order, discard 9D"), "help\nrules\nhint\nright\nlast\nscore\nquit\n"
    )
    for said in (
        "take back your last move",
        "House rules",
        "Makes three tricks 100% of the time",
        "You J♥, West ",
        "Score: you and North 0",
    ):
        assert said in screen


def test_undo_takes_back_the_bots_replies_and_a_whole_set_of_discards(sit):
    start = dealt("five-hundred", ["JK JH JD AH KH QH TH 9H 8H 7H", "", ""], "AS AC AD", "10h, pass, pass")
    _, state = sit(start, "as ac ad\njoker\nundo\n")
    assert state.moves[3:] == ("discard AS", "discard AC", "discard AD")
    screen, state = sit(start, "as ac ad\nundo\nundo\nundo\n")
    assert state.moves == ()
    assert "no move to undo" in screen


def test_there_is_no_undo_among_people(sit):
    screen, state = sit(dealt("euchre", HANDS, "9H"), "\npass\n\nundo\n", "--seats", "Ann,Ben")
    assert "Undo is for one person" in screen
    assert state.moves == ("pass",)


def test_a_line_of_several_moves_is_played_whole_or_not_at_all(sit):
    start = dealt("seven-hand", ["JK JH JD AH KH QH TH", *[""] * 6], "AS AC AD KS", "5h" + ", pass" * 6)
    screen, state = sit(start, "as ac ad 2c\nas ac ad ks jk\n")
    assert ("You do not hold 2♣" in screen, "too many" in screen, state.moves) == (True, True, start.moves)
    _, state = sit(start, "AsAc, A♦ king of spades\nelm and 2\n")
    assert state.moves[-2:] == ("partner 4", "partner 2")
    _, state = sit(dealt("ecarte", ["7S 8S 9S 7C 8C", ""], "9H", "propose, accept"), "7s 8s draw\n")
    assert state.moves[2:5] == ("discard 7S", "discard 8S", "draw")


def test_eurekas_shortcuts(sit):
    screen, state = sit(dealt("eureka", ["hemcof", "llbbkk"], "", "start 17-18, start 1-1"), "lay\nguard\n")
    assert state.moves[2:] == ("lay 19", "lay 20")
    assert " h [e][m] o " in screen
    assert "You have nothing to guard." in screen


def test_names_are_shown_as_typed(sit):
    screen, _ = sit(dealt("euchre", HANDS, "9H"), "\n", "--seats", "[red]x,<b>x</b>,{0} AH :smile:,a\x1b[2Jb")
    for name in ("0 [red]x", "1 <b>x</b>", "2 {0} AH :smile:", "3 a\\x1b[2Jb"):
        assert name in screen


def test_a_record_written_by_hand_is_never_saved_over(run, tmp_path):
    text = (ROOT / "tests" / "records" / "kitchen.toml").read_bytes()
    (tmp_path / "kitchen.toml").write_bytes(text)
    assert "the game." in run("play", "kitchen.toml", "--resume", "--bot", "book").stdout
    assert run("play", "euchre", "--save", "kitchen.toml").returncode == 2
    assert (tmp_path / "kitchen.toml").read_bytes() == text


def test_play_goes_on_when_saving_fails_and_says_so(run, tmp_path):
    (tmp_path / "data").write_text("not a folder")
    done = run("play", "euchre", "--seed", 4, "--bot", "book", typed="order\n")
    assert (done.stdout.count("Cannot save"), "Lead a card." in done.stdout) == (1, True)
    assert (done.returncode, "could not be saved" in done.stderr) == (2, True)


def test_a_bot_that_fails_does_not_stop_the_game(tmp_path, capsys):
    state = seated(bowers.new("ecarte", seed=1), ["book", "book"], None)
    sitting = Sitting(Screen(), state, tmp_path / "game.toml")
    sitting.bots[0] = Bot()  # It has no way to decide.
    sitting.run()
    assert "failed (NotImplementedError())" in capsys.readouterr().out
    assert bowers.load(tmp_path / "game.toml").over


def test_bots_alone_say_why_they_move(run):
    screen = run("ecarte", "--seats", "book,book", "--seed", 1).stdout
    assert "jeux de règle" in screen
    assert "won the game." in screen


def test_discards_are_told_together(sit, run):
    bidding = dealt("five-hundred", ["", "", ""], moves="pass, bid 6S", dealer=0)
    shown, _ = sit(bidding, "pass\n")
    assert re.findall(r"discarded.*", shown) == ["discarded 3 cards."]
    assert re.search(r"discarded \S+, \S+ and \S+\.", run("replay", "game.toml").stdout)
    shown, _ = sit(dealt("ecarte", ["7H 8C", ""], "9S", "propose, accept"), "7h\n8c draw\n")
    assert re.findall(r"You (discarded|drew) (.*)", shown)[0] == ("discarded", "2 cards.")


def test_a_defender_is_told_whose_partners_they_are(sit):
    start = dealt("seven-hand", [""] * 7, moves="bid 5S" + ", pass" * 6, dealer=5)
    while start.view(None).phase != "play" or start.turn:
        start = start.play(start.legal[-1])
    shown, _ = sit(start, "")
    assert (shown.count("bidder's partner"), "That side has 0 tricks." in shown) == (2, True)


def test_the_bidding_shows_who_is_out_of_it(sit):
    shown, _ = sit(dealt("five-hundred", [""] * 4, moves="pass, bid 6S", dealer=1, preset="modern"), "")
    assert re.findall(r"(?m)^(\d) .*out of the bidding", shown) == ["2"]

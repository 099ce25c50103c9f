from random import Random
from unicodedata import normalize

import pytest

import bowers
from bowers.games.eureka.letters import in_a_row, whole_letters
from tests.support import dealt, finish_game, legal, play, refusal

# Slots: lion 1-4, coffee 5-10, makes 11-15, the 16-18, most 19-22, refreshing 23-32, beverage 33-40.


def eureka(hands, pile="", moves="", **options):
    return dealt("eureka", hands, pile, moves, **options)


def row(state, seat):
    return state.view(None).table.rows[seat]


def test_the_leaflets_starts_ke_em_and_he():
    assert legal(eureka(["eekhmv", ""])) >= {"start 13-14", "start 10-11", "start 18-19", "start 17-18"}


def test_hem_guards_its_e():
    state = eureka(["heggvv", "mfflbb"], "aa", "start 17-18, start 7-8")
    assert "call 9 from 0 at 18" in play(state, "draw, done").legal
    state = play(state, "call 19 from 1, draw, done")
    assert row(state, 0).open == [17, 19]
    assert refusal(state, "call 9 from 0 at 18") == "Seat 0's “e” in slot 18 is guarded on both sides."


def test_no_one_can_get_the_e_unless_they_first_call_for_the_h_or_m():
    state = eureka(["hemgvv", "aflbbg"], "n", "start 17-19, start 12-12, draw, done, call 11 from 0 at 19")
    assert "call 10 from 0 at 18" in state.legal


def test_themostref_has_t_and_f_open():
    state = eureka(["themos", "llbbvv"], "trefg", "start 16-21, start 1-1, draw, draw, draw, draw")
    mine = row(state, 0)
    assert "".join(map(mine.letter, mine.line)) == "themostref"
    assert [mine.letter(slot) for slot in mine.open] == ["t", "f"]


def test_cof_guards_its_o_which_its_owner_may_still_use():
    state = eureka(["hemcof", "ilbbvv"], "gg", "start 17-19, start 2-2, lay 5, lay 6")
    assert "call 3 from 0 at 6" in play(state, "draw, done").legal
    state = play(state, "lay 7, draw, done")
    assert "guarded" in refusal(state, "call 3 from 0 at 6")
    assert row(play(state, "draw, done, move 6 20"), 0).line == range(17, 21)


def test_no_one_may_call_a_letter_he_cannot_use_at_once():
    state = eureka(["heggvv", "mfflbb"], "", "start 17-18, start 7-8")
    assert refusal(state, "call 1 from 1") == "You may call only for an end of your line: slot 16 or 19."


def test_a_draw_that_fits_goes_on_and_a_miss_leaves_only_laying_and_moving():
    state = eureka(["heggvv", "mfflbb"], "ta", "start 17-18, start 7-8, draw")
    assert (state.turn, row(state, 0).line) == (0, range(16, 19))
    assert "only when a draw misses" in refusal(state, "done")
    assert "Your draw missed" in refusal(state.play("draw"), "call 19 from 1")


def test_a_tile_that_fits_both_ends_goes_in_the_later():
    assert row(eureka(["frggvv", "llbbkk"], "e", "start 25-26, start 1-1, draw"), 0).line == range(25, 28)


def test_a_named_draw_takes_only_the_letter_named():
    state = eureka(["heggvv", "mfflbb"], "t", "start 17-18, start 7-8", draw="named")
    with pytest.raises(bowers.AmbiguousMove, match="draw 16 or draw 19"):
        state.play("draw")
    assert (state.play("draw 16").view(0).phase, state.play("draw 19").view(0).phase) == ("build", "guard")


def test_a_side_run_joins_the_line_that_reaches_it():
    state = eureka(["hemost", ""], "", "start 17-18")
    state = play(state.play(state.legal[0]), "lay 20, lay 21, lay 22, lay 19")
    assert row(state, 0).line == range(17, 23)
    assert refusal(state, "move 22 16") == "Tiles in your line never move."


def test_a_tile_laid_this_turn_moves_again_only_to_a_wanted_slot():
    state = eureka(["hemogv", "llbbkk"], "", "start 17-18, start 1-1, lay 3, lay 11")
    assert "only to an end of your line" in refusal(state, "move 3 6")
    assert "move 11 19" in state.legal


def test_a_player_whose_line_is_taken_wants_the_slot_he_lost_last():
    state = eureka(["heggvv", "mfflbb"], "a", "start 17-18, start 11-11, call 19 from 1 at 11, draw, done")
    assert (row(state, 1).line, row(state, 1).wanted) == (range(0), (11,))
    assert not row(state.play("lay 7"), 1).line


def test_the_first_to_build_the_sentence_wins_at_once():
    state = eureka(["abcdef", "ghijab"], "", "start 1-6, start 1-2", sentence="abc def, ghij!")
    state = play(state, "call 7 from 1, call 8, call 9, call 10")
    assert (state.over, state.winners, state.scores) == (True, (0,), (1, 0))


def test_accents_make_their_own_tiles_however_they_are_typed():
    def tiles_of(text):
        return "".join(in_a_row(whole_letters(text)))

    assert tiles_of("Été à Noël") == tiles_of("E\u0301te\u0301 a\u0300 Noe\u0308l") == "étéànoël"
    assert tiles_of("Straße İΣς") == "straßeiσσ"
    assert all(tiles_of(tile) == tile for tile in tiles_of("ẞǅİŉΐﬁ"))


def tiles(state):
    return state.view(None).to_json()["table"]["letters"]


TILES = {
    "किताबें पढ़ना मुझे अच्छा लगता है": "कि ता बें प ढ़ ना मु झे अ च्छा ल ग ता है",
    "น้ำขึ้นให้รีบตัก": "น้ ำ ขึ้ น ใ ห้ รี บ ตั ก",
    "น้ำขึ้นให้รีบตักนะ": "น้ำ ขึ้ น ใ ห้ รี บ ตั ก น ะ",
    "யாதும் ஊரே யாவரும் கேளிர்": "யா து ம் ஊ ரே யா வ ரு ம் கே ளி ர்",
    "בְּרֵאשִׁית בָּרָא טוֹב": "בְּ רֵ א שִׁ י ת בָּ רָ א ט וֹ ב",
    "كَتَبَ الـــوَلَدُ دَرْس": "كَ تَ بَ ا ل وَ لَ دُ دَ رْ س",
    "می\u200cخواهم بروم": "م ی خ و ا ه م ب ر و م",
    normalize("NFD", "Tiếng Việt đẹp"): "t i ế n g v i ệ t đ ẹ p",
    "Ẹ̀kọ́ dára púpọ̀": "ẹ̀ k ọ́ d á r a p ú p ọ̀",
    "IŞIK ılık İzmir": "ı ş ı k ı l ı k i z m i r",
    "Große STRAẞE ☕\ufe0f": "g r o ß e s t r a ß e",
    normalize("NFD", "가는 말이 고와야 오는 말이"): "가 는 말 이 고 와 야 오 는 말 이",
    "\u1112\u119e\u11ab글 가나다라마바사아": "\u1112\u119e\u11ab 글 가 나 다 라 마 바 사 아",
    "ᄀᄂᄃᄅᄆ ᅡᅥᅩᅮᅵ": "ᄀ ᄂ ᄃ ᄅ ᄆ ᅡ ᅥ ᅩ ᅮ ᅵ",
    "स्त्री राष्ट्र शास्त्र": "स् त् री रा ष् ट् र शा स् त् र",
}


@pytest.mark.parametrize("sentence", TILES, ids=range(len(TILES)))
def test_a_tile_is_what_a_reader_calls_one_letter_all_through_a_game(sentence):
    state = bowers.new("eureka", 3, seed=1, sentence=sentence)
    assert tiles(state) == normalize("NFC", TILES[sentence]).split()
    state = finish_game(state, bowers.bot("book", 1))
    assert list(map(row(state, state.winners[0]).letter, row(state, state.winners[0]).line)) == tiles(state)
    assert bowers.loads(bowers.dumps(state)) == state


def test_any_mixture_of_letters_and_signs_makes_a_record_that_loads():
    rng = Random(1)
    parts = "aIİıßJ\u030c\u0301\u0345 कषि्\u200c\u200dกำ้가\u1100\u1161\u11a8\u119e\u115f\u0640ب\u0d4eｶﾞ-"
    for seed in range(300):
        sentence = "".join(rng.choices(parts, k=rng.randrange(20, 50)))
        if sum(map(str.isalpha, normalize("NFC", sentence))) >= 10:
            state = bowers.new("eureka", 2, seed=seed, sentence=sentence)
            assert bowers.loads(bowers.dumps(state)) == state, ascii(sentence)


def test_the_log_and_the_prompt_speak_of_letters_and_words():
    state = eureka(["hemogv", "emffbb"], "", "start 17-18, start 10-11, call 19 from 1 at 11, lay 3")
    assert state.view(0).prompt == "Call, lay or draw to get “t” for “the” or “o” for “most”."
    assert [event["says"] for event in state.play("move 3 20").view(0).story()] == [
        "{0} started with “he” in “the”.",
        "{1} started with “em” in “coffee makes”.",
        "{0} took “m” from {1} for “most”.",
        "{0} laid “o” in “lion”.",
        "{0} moved “o” from “lion” to “most”.",
    ]
    long = eureka(["mnabcd", "abcdef"], "", "start 13-14", sentence="abcdefghijklmnopqrstuvwxyz")
    assert long.view(0).story()[0]["says"] == "{0} started with “mn” in “…ijklmnopqr…”."


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Too short!", "has 8"),
        ("a" * 121, "has 121"),
        ("कि" * 9, "has 9"),
        ("Ten letters" + " " * 500, "400 characters"),
        ("Lion Coffee 1905", "spell out the 1"),
        ("Lion Coffee\x1b[2J", "one line"),
    ],
)
def test_sentences_that_will_not_do(sentence, reason):
    with pytest.raises(bowers.BadOptions, match=reason):
        bowers.new("eureka", sentence=sentence)


@pytest.mark.parametrize(("letters", "players"), [(10, 2), (10, 5), (120, 2)])
def test_the_shortest_and_longest_sentences_play_to_the_end(letters, players):
    state = bowers.new("eureka", players, seed=1, sentence=("thequickbrownfoxjumps" * 6)[:letters])
    state = finish_game(state, bowers.bot("book", 1))
    assert len(row(state, state.winners[0]).line) == letters
    assert bowers.loads(bowers.dumps(state)) == state

from itertools import count

from bowers.club.circle import EVENING_GAP, Circle, CircleGame, Sitter, enrolled, standings

PAIRS = (0, 2), (1, 3)


def enrol(circle, *sitters):
    numbers = count(len(circle.members))
    return enrolled(circle, sitters, lambda: f"m{next(numbers)}", most=5)


def founded():
    return enrol(
        Circle("Sunday", "TABLE"), *(Sitter(name, name.lower()) for name in ("Ann", "Ben", "Cy", "Di"))
    )


def test_a_member_is_known_by_his_name_or_else_by_his_device():
    circle, (ann, ben, cy, _) = founded()
    circle, members = enrol(
        circle, Sitter("Annie", "ann"), Sitter("BEN", "new phone"), Sitter("Cy", "di"), None
    )
    assert members == (ann, ben, cy, None)
    assert [each.name for each in circle.members] == ["Annie", "Ben", "Cy", "Di"]
    assert list(circle.people.values()) == ["ann", "new phone", "cy", "di"]


def test_a_guest_on_a_members_device_does_not_rename_her_and_a_full_circle_takes_no_more():
    circle, (ann, *_) = founded()
    circle, members = enrol(circle, Sitter("Gran", "ann"), Sitter("Ann"), Sitter("Sixth"))
    assert members == ("m4", ann, None)


def test_an_evening_may_run_past_midnight_a_draw_is_half_and_a_bot_rates_nobody():
    circle, members = founded()

    def game(at, winners, members=members):
        return CircleGame(str(at), at, "euchre", members, PAIRS, (0, 0, 0, 0), winners)

    late = 2 * EVENING_GAP
    games = [game(0, (1, 3)), game(late, (0, 2)), game(late + EVENING_GAP - 1, (0, 1, 2, 3))]
    latest, all_time = standings(circle, games)
    assert [(each.name, each.wins, each.games) for each in latest.members[::2]] == [
        ("Ann", 1.5, 2),
        ("Ben", 0.5, 2),
    ]
    assert [(each.wins, each.games) for each in all_time.partnerships] == [(1.5, 3), (1.5, 3)]
    _, with_bot = standings(circle, [*games, game(late + 1, (0, 2), (*members[:3], None))])
    assert {each.id: each.rating for each in with_bot.members} == {
        each.id: each.rating for each in all_time.members
    }
    assert [each.games for each in with_bot.partnerships] == [4, 3]

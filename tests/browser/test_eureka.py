"""Eureka's tiles, tapped one at a time."""

from playwright.sync_api import expect

from tests.browser.scenes import SCENES, Scene
from tests.browser.visitor import PHONE


def slots(visitor, selector):
    return visitor.find(selector).evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.slot))")


def test_guarded_open_and_wanted_tiles_are_told_apart(enter):
    visitor, people = enter("eureka-guard")
    for seat, row in enumerate(people[0].view["table"]["rows"]):
        tiles = f'.player[data-seat="{seat}"] .sentence .tile'
        assert slots(visitor, f"{tiles}.guarded") == sorted(set(row["laid"]) - set(row["open"]))
        assert slots(visitor, f"{tiles}:not(.guarded, .empty)") == row["open"]
        assert slots(visitor, f"{tiles}.wanted") == row["wanted"]


def test_four_neighbours_rows_fit_on_a_phone(enter):
    visitor, _ = enter("eureka-guard", size=(390, 740))
    assert visitor.find(".rivals").evaluate("rows => rows.scrollHeight <= rows.clientHeight")


def test_any_start_can_be_chosen(enter):
    visitor, people = enter("eureka-start", size=PHONE)
    state = SCENES["eureka-start"].state
    first, last = map(int, state.legal[-1].split()[1].split("-"))
    tile, chosen = visitor.find(f'.own [data-slot="{last}"]'), '.own [aria-pressed="true"]'
    for _ in state.legal:
        if slots(visitor, chosen) != list(range(first, last + 1)):
            tile.click()
    visitor.click_move("start")
    people[0].catch_up()
    assert people[0].view["table"]["rows"][state.turn]["line"] == [first, last]


def test_a_neighbours_tile_is_called_by_tapping_it(enter):
    visitor, people = enter("eureka-build", size=PHONE)
    tile = visitor.find(".rivals .sentence .callable").first
    slot = tile.get_attribute("data-slot")
    owner = tile.evaluate("tile => tile.closest('.player').dataset.seat")
    tile.click()
    expect(visitor.find(f'.player[data-seat="{owner}"] .empty[data-slot="{slot}"]')).to_be_visible()
    people[0].catch_up()
    assert people[0].view["log"][-1]["move"].endswith(f"from {owner} at {slot}")


def test_a_spare_is_laid_and_a_side_tile_moved_by_tapping(enter):
    def can_do_both(view):
        return {"move", "lay"} <= {move.split()[0] for move in view.legal}

    scene = Scene("eureka", can_do_both)
    visitor, people = enter(scene)
    move = next(move for move in scene.state.legal if move.startswith("move"))
    lay = next(move for move in scene.state.play(move).legal if move.startswith("lay"))
    for each in (move, lay):
        version = visitor.wait() and visitor.version
        for slot in each.split()[1:]:
            visitor.find(f'.own [data-slot="{slot}"]').click()
        visitor.wait_past(version)
    people[0].catch_up()
    assert [event["move"] for event in people[0].view["log"][-2:]] == [move, lay]


def test_a_named_draw_says_which_slot_it_is_for(enter):
    scene = Scene("eureka", lambda view: view.phase == "build", {"draw": "named"})
    visitor, _ = enter(scene)
    offered = visitor.find('[data-move^="draw"]').evaluate_all("all => all.map(b => b.dataset.move)")
    assert offered == [move for move in scene.state.legal if move.startswith("draw")]

"""Particular moments at the card table, house rules and misère among them."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import SCENES
from tests.browser.visitor import PHONE, QUICK
from tests.hosts.server.harness import in_turn


def heard(person):
    """The moves of this deal, as a socket client has been told them."""
    person.catch_up()
    return [event["move"] for event in person.view["log"] if event["move"]]


def finish_deal(visitor, people, seat):
    """The visitor clicks for his seat, and the others make their first legal move."""
    deal = people[0].view["deal"]
    while True:
        people[seat].catch_up()
        mover = in_turn(people)
        if mover is None or mover.view["deal"] != deal:
            return people[seat].view["sheet"][deal - 1]
        if mover is people[seat]:
            visitor.click_move(visitor.wait())
        else:
            mover.move(mover.view["legal"][0])


def test_the_hand_is_in_the_engines_order_and_an_illegal_card_says_why(enter):
    visitor, people = enter("euchre-must-follow")
    view = SCENES["euchre-must-follow"].view
    assert visitor.hand == list(view.hand)
    assert visitor.find(".hand .usable").count() == len(view.legal)

    before = heard(people[0])
    visitor.tap_card(next(card for card in view.hand if card not in view.legal))
    expect(visitor.find("#toast")).to_contain_text("must")
    assert heard(people[0]) == before


def test_the_hand_keeps_its_order_when_a_suit_runs_out(enter):
    visitor, _ = enter("five-hundred-suit-runs-out")
    hand, view = visitor.hand, SCENES["five-hundred-suit-runs-out"].view
    rests = {card: tuple(each for each in hand if each != card) for card in view.legal}
    card = next(card for card, rest in rests.items() if view.table.arrange(rest) != rest)
    visitor.tap_card(card)
    expect(visitor.find(".hand .card")).to_have_count(len(hand) - 1)
    assert tuple(visitor.hand) == rests[card]


def test_a_double_click_plays_one_card(enter):
    visitor, people = enter("euchre-lead")
    card = visitor.hand[0]
    visitor.find(".hand .card").first.dblclick(position={"x": 14, "y": 30})
    expect(visitor.find(".hand .card")).to_have_count(4)
    assert heard(people[0])[-1] == card


def test_several_discards_are_picked_changed_and_then_confirmed(enter):
    visitor, people = enter("five-hundred-discard", size=PHONE)
    hand, seat = visitor.hand, SCENES["five-hundred-discard"].state.turn
    assert len(hand) == 13
    for card in (hand[0], hand[5], hand[0], hand[6]):
        visitor.tap_card(card)
    expect(visitor.button("Discard 2 of 3")).to_be_disabled()
    visitor.tap_card(hand[12])
    visitor.button("Discard 3 of 3").click()
    expect(visitor.find(".hand .card")).to_have_count(10)
    assert heard(people[seat])[-3:] == [f"discard {hand[i]}" for i in (5, 6, 12)]


def test_a_misere_is_bid_and_played(enter):
    scene = SCENES["five-hundred-may-bid-misere"]
    visitor, people = enter(scene, size=PHONE)
    seat = scene.state.turn
    expect(visitor.button("7 spades, worth 140")).to_be_disabled()
    visitor.button("misère, worth 250").click()
    visitor.button("Bid misère").click()
    expect(visitor.find(".home .speech")).to_have_text("Misère")
    for _ in range(3):
        people[seat].catch_up()
        in_turn(people).move("pass")
    expect(visitor.find(f'.seat[data-seat="{(seat + 2) % 4}"]')).to_contain_text("Sits out")

    result = finish_deal(visitor, people, seat)
    assert [(seat in award["seats"], abs(award["points"])) for award in result["awards"]] == [(True, 250)]
    expect(visitor.find(".sheet")).to_contain_text("misère")


def test_a_lone_bid_is_made_from_the_grid(enter):
    visitor, people = enter("bid-euchre-bid", size=PHONE)
    visitor.button("hearts alone, worth 12").click()
    visitor.button("Bid hearts alone").click()
    expect(visitor.find(".home .speech")).to_contain_text("alone")
    assert heard(people[0]) == ["bid H alone"]


def test_open_misere_shows_the_bidders_hand_and_no_other(enter):
    visitor, people = enter("five-hundred-open-misere")
    view = people[0].view
    shown = visitor.find(".shown .card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert sorted(shown) == sorted(people[view["table"]["maker"]].view["hand"])
    expect(visitor.find(".seats [data-card]")).to_have_count(0)


def test_a_hand_is_defended_alone(enter):
    visitor, people = enter("euchre-defend")
    seat = SCENES["euchre-defend"].state.turn
    visitor.button("Defend alone").click()
    expect(visitor.find(".mark.quiet")).to_contain_text(["Sits out", "Sits out"])
    finish_deal(visitor, people, seat)
    tricks = people[seat].position["closing"]["table"]["tricks"]
    assert [len(trick["plays"]) for trick in tricks] == [2] * 5
    visitor.button("Last trick").click()
    expect(visitor.find(".past-trick li")).to_have_count(2)


@pytest.mark.parametrize(
    ("name", "verb"), [("euchre-under", "go under"), ("euchre-room", "discard"), ("euchre-give", "give")]
)
def test_cards_change_hands_under_the_house_rules(enter, name, verb):
    visitor, people = enter(name)
    before = set(visitor.hand)
    visitor.click_move(visitor.wait())
    move = heard(people[SCENES[name].state.turn])[-1]
    assert move.startswith(verb)
    assert before - set(visitor.hand) == set(move.removeprefix(verb).split())


@pytest.mark.parametrize(
    ("name", "verb"),
    [
        ("five-hundred-discard", "discard"),
        ("seven-hand-partner", "partner"),
        ("call-ace-call", "call"),
        ("ecarte-exchange", "discard"),
    ],
)
def test_the_rarer_choices_are_made_by_keyboard(enter, name, verb):
    visitor, people = enter(name)
    visitor.key_move(visitor.wait())
    assert heard(people[SCENES[name].state.turn])[-1].startswith(verb)


def test_no_trumps_is_made_alone(enter):
    visitor, people = enter("euchre-make")
    visitor.button("Alone").click()
    visitor.button("No-trumps").click()
    expect(visitor.find(".plaque.trumps")).to_have_text("No-trumps")
    assert heard(people[0])[-1] == "make NT alone"


def test_whoever_leads_the_joker_at_no_trumps_names_the_suit(enter):
    visitor, people = enter("five-hundred-joker-lead")
    visitor.tap_card("JK")
    visitor.button("Hearts").click()
    expect(visitor.find(".played .mark").get_by_role("img")).to_have_accessible_name("hearts")
    assert heard(people[0])[-1] == "JK H"


def test_partners_are_tapped_and_then_marked(enter):
    visitor, people = enter("seven-hand-partner", size=PHONE)
    visitor.click_move("partner")
    people[0].catch_up()
    marked = visitor.find(".seat:has(.mark.partner)").evaluate_all("all => all.map(s => +s.dataset.seat)")
    assert marked
    assert sorted(marked) == sorted(people[0].view["table"]["partners"])


def test_the_called_partner_is_secret_until_his_card_falls(server, visit):
    scene = SCENES["call-ace-may-play-the-ace"]
    people = scene.stage(server)
    partner = people[scene.state.turn]
    maker = people[partner.view["table"]["maker"]]
    visitor = visit(f"/t/{maker.code}", token=maker.token)
    expect(visitor.find(".plaque.called")).to_contain_text("partner unknown")
    expect(visitor.find(".mark.partner")).to_have_count(0)

    partner.move("A" + partner.view["table"]["called"])
    name = partner.table["seats"][scene.state.turn]["name"]
    expect(visitor.find("#toast")).to_have_text(f"{name} is your partner.")
    expect(visitor.find(".seat:has(.mark.partner)")).to_contain_text(name)


def test_ecarte_has_its_talk_and_its_marked_king(enter):
    visitor, _ = enter("ecarte-answer")
    expect(visitor.find(".seats .speech")).to_have_text("Cards, if you please")
    visitor.button("Accept").click()
    expect(visitor.find(".home .speech")).to_have_text("How many?")
    visitor, people = enter("ecarte-king")
    marker = people[0].view["table"]["king_marked"]
    expect(visitor.find(f'.seat[data-seat="{marker}"] .mark')).to_contain_text("Marked K")


def test_a_revoke_is_taken_back_in_plain_sight(enter):
    scene = SCENES["ecarte-may-revoke"]
    visitor, _ = enter(scene)
    hand, table = visitor.hand, scene.state.view(None).table
    for suit in (table.trump, table.led):
        version = visitor.wait() and visitor.version
        visitor.tap_card(next(card for card in hand if card[1] == suit))
        visitor.wait_past(version)
    expect(visitor.find("#toast")).to_contain_text("You revoked")
    assert (visitor.wait(), visitor.hand) == ("play", hand)


def test_a_forced_move_can_play_itself(server, visit):
    scene = SCENES["euchre-forced"]
    mover = scene.stage(server)[scene.state.turn]
    version = mover.version
    visit(f"/t/{mover.code}", token=mover.token, preferences=QUICK | {"forced": True})
    mover.until(lambda: mover.version > version)
    assert scene.state.legal[0] in heard(mover)


def test_settings_take_effect_at_once(enter):
    visitor, _ = enter("euchre-play")
    diamond = visitor.find(".hand .suit-D").first
    expect(diamond).to_have_css("color", "rgb(192, 30, 41)")
    visitor.menu("Settings")
    for label in ("Four-colour pack", "Tap twice to play", "First-game guide"):
        visitor.page.get_by_label(label).check()
    visitor.button("Close").click()
    expect(diamond).to_have_css("color", "rgb(21, 84, 184)")
    expect(visitor.find(".guide")).to_contain_text("Follow the suit led")

    card = visitor.find(".hand .usable").first.get_attribute("data-card")
    visitor.tap_card(card)
    expect(visitor.find(".prompt")).to_contain_text("again to play it")
    visitor.tap_card(card)
    expect(visitor.find(f'.hand [data-card="{card}"]')).to_have_count(0)
    expect(visitor.find(".guide")).to_be_hidden()


def test_a_player_alone_can_undo(visit):
    visitor = visit()
    visitor.button("Play now: Five hundred").click()
    assert visitor.wait() == "bid"
    hand = visitor.hand
    expect(visitor.button("Undo")).to_be_disabled()
    visitor.button("Pass").click()
    expect(visitor.find(".log")).to_contain_text("You passed")
    visitor.button("Undo").click()
    expect(visitor.find(".log")).not_to_contain_text("You passed")
    assert (visitor.wait(), visitor.hand) == ("bid", hand)

"""Games played from the front page to the last trick, as a visitor would."""

import pytest
from playwright.sync_api import expect

import bowers
from tests.browser.scenes import SEED
from tests.browser.visitor import DESKTOP, PHONE


def set_up(visitor, title, preset=None, **choices):
    visitor.pick(title).button(f"Set up a table: {title}").click()
    if preset:
        visitor.find(f'.origin [value="{preset}"]').check()
    visitor.unfold()
    for name, value in {"bots": "book", **choices}.items():
        control = visitor.find(f'dialog [name="{name}"]')
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))


def phases_played(record):
    return {state.view(0).phase for state in record.positions() if state.turn == 0}


GAMES = [
    ("Euchre", {"target": 3}, PHONE),
    ("Seven-hand euchre", {"deals": 2}, PHONE),
    ("Call-ace euchre", {"players": 5, "deals": 2}, DESKTOP),
    ("Five hundred", {"preset": "modern", "deals": 2}, PHONE),
    ("Five hundred", {"preset": "modern", "players": 6, "three_pairs": True, "deals": 1}, PHONE),
    ("Bid euchre", {"preset": "double", "deals": 1}, PHONE),
    ("Écarté", {}, DESKTOP),
    ("Eureka", {"players": 2, "sentence": "Tea in the parlor"}, PHONE),
]


@pytest.mark.parametrize(("title", "choices", "size"), GAMES, ids=[game[0] for game in GAMES])
def test_a_game_is_played_to_the_end_by_clicking(visit, title, choices, size):
    visitor = visit(size=size)
    set_up(visitor, title, **choices)
    visitor.button("Play the bots").click()
    met = visitor.play_out()

    record = bowers.load(visitor.download("Download the record").path())
    assert record.over
    assert met - {"deal-result"} == phases_played(record)
    winners = ["You" if seat == 0 else record.names[seat] for seat in record.winners]
    for winner in winners:
        expect(visitor.find(".deal-result h2")).to_contain_text(winner)
    if title != "Eureka":
        totals = visitor.find(".deal-result tbody td:last-child").all_text_contents()
        assert {int(total.replace("−", "-")) for total in totals} == set(record.scores)

    visitor.open()
    expect(visitor.find(".my-games li")).to_contain_text(f"{title} {winners[0]}")


@pytest.mark.parametrize(
    ("title", "choices"),
    [("Seven-hand euchre", {"deals": 1}), ("Écarté", {"target": 2}), ("Eureka", GAMES[-1][1])],
)
def test_a_game_is_played_by_keyboard_alone(visit, server, title, choices):
    visitor = visit()
    keyboard = visitor.page.keyboard

    def tab_to(selector):
        for _ in range(40):
            keyboard.press("Tab")
            if visitor.find(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to(f'[aria-label="Set up a table: {title}"]')
    keyboard.press("Enter")
    for name, value in choices.items():
        tab_to(f'[name="{name}"]')
        keyboard.type(str(value))
    tab_to('[data-key="Play the bots"]')
    keyboard.press("Enter")
    met = visitor.play_out(keyboard=True)

    finished = visitor.code
    record = bowers.loads(server.http.get(f"/api/tables/{finished}/record").text)
    assert met - {"deal-result"} == phases_played(record)
    expect(visitor.button("Play again")).to_be_focused()
    keyboard.press("Enter")
    visitor.page.wait_for_url(lambda url: finished not in url)
    assert visitor.wait() != "over"


def test_one_click_deals_a_game_that_runs_at_its_usual_pace(visit):
    visitor = visit(preferences=None)
    # The page itself takes note, since the cut may be gone before a busy machine looks.
    visitor.context.add_init_script(
        """new MutationObserver(() => {
            window.cardsCut ||= document.querySelectorAll(".cut .card").length;
        }).observe(document, { childList: true, subtree: true })"""
    )
    visitor.button("Play now: Écarté").click()
    visitor.wait()
    assert visitor.page.evaluate("window.cardsCut") == len(bowers.new("ecarte", seed=SEED).cut)
    expect(visitor.find(".log p").first).to_contain_text("Cut for the deal: ")
    assert len(visitor.hand) == 5
    expect(visitor.find(".guide")).to_contain_text("dealer" if visitor.wait() == "propose" else "elder")
    while (phase := visitor.wait()) != "play":
        visitor.click_move(phase)
    visitor.page.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector(".played.winning")) window.shown ??= performance.now();
            else if (window.shown) window.stayed ??= performance.now() - window.shown;
        }).observe(document.querySelector(".middle"), { childList: true })"""
    )
    visitor.click_move("play")
    assert visitor.page.wait_for_function("() => window.stayed").json_value() > 900


def test_the_hosts_choices_are_remembered_and_shown_at_the_table(visit):
    visitor = visit()
    set_up(visitor, "Euchre", preset="classic", canadian_loner=True, loner_lead="loner", target=7)
    visitor.button("Play the bots").click()
    visitor.wait()
    terms = (
        "Classic rules · Game is 7 · Canadian loner · The loner's left leads · 32 cards · "
        "The dealer may pass · The dealer keeps the turn-up"
    )
    expect(visitor.find(".terms")).to_have_text(terms)

    visitor.open().button("Set up a table: Euchre").click()
    expect(visitor.find('[name="canadian_loner"]')).to_be_checked()
    expect(visitor.find('[name="target"]')).to_have_value("7")
    visitor.page.keyboard.press("Escape")
    visitor.button("Play now: Euchre").click()
    expect(visitor.find(".terms")).to_have_text(terms)


def test_every_option_is_offered_with_its_help(visit, server):
    visitor = visit()
    for game in server.http.get("/api/catalogue").json()["games"]:
        visitor.button(f"Set up a table: {game['title']}").click()
        helps = visitor.find("dialog[open] .rules-form .field [aria-describedby]").evaluate_all(
            "all => all.map(each => [each.name, each.ariaDescribedByElements[0].textContent])"
        )
        assert dict(helps) == {option["name"]: option["help"] for option in game["options"]}
        visitor.button("Close").click()


def test_a_value_that_is_refused_is_shown_with_the_reason_though_its_fold_is_closed(visit):
    visitor = visit()
    set_up(visitor, "Euchre", lone_march=11)
    expect(visitor.find(".verdict")).to_contain_text(
        "“Points for a lone march” must be a whole number from 1"
    )
    visitor.find("summary").filter(has_text="Going alone").click()
    visitor.button("Play the bots").click()
    expect(visitor.find('[name="lone_march"]')).to_be_focused()
    visitor.find('[name="lone_march"]').fill("5")
    expect(visitor.find(".verdict")).to_be_empty()
    assert "/t/" not in visitor.page.url

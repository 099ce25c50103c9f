"""Named rules, presets and a backup's remembered things are not lost."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect


def keep_as(page, name):
    page.get_by_label("Name for these rules").fill(name)
    page.get_by_role("button", name="Keep these rules").click()


def set_up(page, preset):
    page.get_by_role("button", name="Set up a table: Euchre").click()
    page.get_by_label(preset).check()
    page.get_by_text("Keep or send these rules").click()
    expect(page.get_by_label("The link to these rules")).to_be_visible()
    return page


def kept(page):
    rules = page.evaluate("JSON.parse(localStorage['bowers.rules']).kept")
    return [(each["name"], each["preset"]) for each in rules]


def test_the_same_rules_can_have_two_names(visit):
    page = set_up(visit().page, "Ontario")
    for name in ("Gran’s", "The Legion"):
        keep_as(page, name)
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    page.get_by_role("radio", name="Gran’s").check()
    expect(page.get_by_label("Name for these rules")).to_have_value("Gran’s")
    assert kept(page) == [("Gran’s", "ontario"), ("The Legion", "ontario")]
    page.get_by_role("button", name="Forget them").click()
    assert kept(page) == [("The Legion", "ontario")]


def test_rules_are_replaced_only_by_the_button_that_says_so_even_from_another_tab(visit, server):
    visitor = visit()
    first, second = set_up(visitor.page, "Ontario"), visitor.context.new_page()
    first.get_by_label("Name for these rules").fill("Ours")
    second.goto(server.url)
    keep_as(set_up(second, "Britain"), "Ours")

    first.get_by_role("button", name="Keep these rules").click()
    expect(first.locator("dialog .toast")).to_contain_text("Other rules have that name")
    first.get_by_label("Name for these rules").press("Enter")
    assert kept(first) == [("Ours", "british")]
    first.get_by_role("button", name="Replace the rules of that name").click()
    second.wait_for_function("localStorage['bowers.rules'].includes('ontario')")
    second.get_by_role("button", name="Forget them").click()
    assert kept(second) == [("Ours", "ontario")]


PRESETS = [
    ("Euchre", "euchre", "Ontario", "ontario", "canadian_loner"),
    ("Five hundred", "five-hundred", "United States", "american", "black_fours"),
]


@pytest.mark.parametrize(("title", "game", "place", "preset", "option"), PRESETS)
def test_a_presets_rule_returns_with_the_fourth_player(visit, server, title, game, place, preset, option):
    visitor = visit()
    for players, in_force in (("3", False), ("4", True)):
        visitor.open().button(f"Set up a table: {title}").click()
        if players == "3":
            visitor.page.get_by_label(place).check()
        visitor.find('[name="players"]').select_option(players)
        visitor.button("Invite friends").click()
        table = server.http.get(f"/api/tables/{visitor.code}").json()
        assert (table["preset"], table["options"][option]) == (preset, in_force)

    visitor.page.goto(f"{server.url}/advice?game={game}&preset={preset}")
    visitor.page.get_by_label("Players").select_option("3")
    visitor.page.wait_for_url(lambda url: f"{option}=false" in url)
    visitor.page.get_by_label("Players").select_option("4")
    visitor.page.wait_for_url(lambda url: "players=4" in url)
    assert option not in visitor.page.url


named = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Ours", "OURS", "Ours (2)", "x" * 40]),
        "game": st.just("euchre"),
        "preset": st.sampled_from(["modern", "ontario", "british"]),
        "players": st.just(4),
        "options": st.just({}),
    }
)
pad = {"version": st.just(1), "entries": st.lists(st.integers(0, 1), max_size=2), "won": st.just([0, 0])}
remembered = st.fixed_dictionaries(
    {},
    optional={
        "rules": st.lists(named, unique_by=lambda each: each["name"].lower()).map(
            lambda rules: {"version": 1, "kept": rules}
        ),
        "pad": st.fixed_dictionaries(
            pad, optional={"earlier": st.lists(st.fixed_dictionaries(pad), max_size=2)}
        ),
        "receipts": st.lists(st.fixed_dictionaries({"code": st.sampled_from("AB")}), max_size=1),
        "name": st.sampled_from(["Ann", "Ben"]),
        "token": st.sampled_from(["one", "another"]),
    },
)
MERGE = """async ([ours, theirs, theirSettings]) => {
    const { merged } = await import("/static/offline/merge.js");
    const once = { ...ours, ...merged(ours, theirs, theirSettings) };
    return [once, { ...once, ...merged(once, theirs, theirSettings) }];
}"""


def contents(things):
    pads = [things["pad"], *things["pad"].get("earlier", [])] if "pad" in things else []
    rules = things.get("rules", {}).get("kept", [])
    return (
        {("rules", each["name"][:4].lower(), each["preset"]) for each in rules}
        | {("pad", *each["entries"]) for each in pads if each["entries"]}
        | {("receipt", each["code"]) for each in things.get("receipts", [])}
    )


def test_merging_what_the_pages_remember_discards_nothing(visit):
    page = visit().page

    @settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(remembered, remembered, st.booleans())
    def law(ours, theirs, their_settings):
        once, twice = page.evaluate(MERGE, [ours, theirs, their_settings])
        assert (contents(once), twice) == (contents(ours) | contents(theirs), once)
        own_rules = ours.get("rules", {}).get("kept", [])
        rules = once.get("rules", {}).get("kept", [])
        assert rules[: len(own_rules)] == own_rules
        assert len({each["name"].lower() for each in rules}) == len(rules)
        assert "pad" not in ours or once["pad"]["entries"] == ours["pad"]["entries"]
        assert once.get("name") == (ours | theirs if their_settings else theirs | ours).get("name")
        assert once.get("token") == ours.get("token")

    law()

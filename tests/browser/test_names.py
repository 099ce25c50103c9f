"""The box for a list of names, on the page that prints a chart."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.club.test_names import REPORTS
from tests.club.test_workbooks import MEMBERS, workbook


def ticked(visitor):
    return visitor.find(".roll label:has(:checked) bdi")


def charted(visitor):
    """The names in the first round of a fresh chart, with each pair in order."""
    visitor.button("Draw the chart").click()
    expect(visitor.find(".block").first).to_be_visible()
    return visitor.find(".block").first.locator("bdi").all_inner_texts()


def test_what_was_left_out_is_seen_before_anyone_is_seated_and_ticks_are_obeyed(visit):
    organiser = visit("/chart", size=PHONE)
    box = organiser.page.get_by_label("Or their names")
    # At once, so that the pause in which a list is read cannot pass.
    box.evaluate(
        """(box, text) => {
            box.value = text;
            box.dispatchEvent(new Event("input"));
            box.form.requestSubmit();
        }""",
        "Name\nAnn\nBob\nN/A\nNone\nCy\n<b>Di</b>",
    )
    expect(organiser.find(".names-read")).to_have_text("4 players: 1 table. 3 left out.")
    expect(organiser.find(".roll-others small")).to_have_text(
        ["Row 1: a heading", "Row 4: not a name", "Row 5: not a name"]
    )
    assert organiser.find(".block").count() == 0
    organiser.page.get_by_role("checkbox", name="None").check()
    organiser.page.get_by_role("checkbox", name="Bob").uncheck()
    box.fill(box.input_value() + "\nEd")
    expect(ticked(organiser)).to_have_text(["None", "Ann", "Cy", "<b>Di</b>", "Ed"])
    assert sorted(charted(organiser)) == ["<b>Di</b>", "Ann", "Cy", "Ed", "None"]


def test_a_workbook_s_sheet_and_columns_are_chosen_and_its_names_edited(visit):
    organiser = visit("/chart", size=PHONE)
    data = workbook(Accounts=[["Hall", 40]], Members=MEMBERS)
    organiser.find("input[type=file]").set_input_files({"name": "club.xlsx", "mimeType": "", "buffer": data})
    organiser.page.get_by_role("button", name="Members").click()
    expect(ticked(organiser)).to_have_text(["José Núñez", "Ann"])
    organiser.page.get_by_label("Surname column").select_option(label="None")
    expect(ticked(organiser)).to_have_text(["José", "Ann"])
    organiser.button("Edit the names").click()
    expect(organiser.page.get_by_label("Or their names")).to_have_value("José\nAnn")


def test_couples_are_shown_and_changed_and_one_s_leaving_shifts_no_other(visit):
    organiser = visit("/chart", size=PHONE)
    organiser.find("input[type=file]").set_input_files(REPORTS / "no-partner.csv")
    organiser.page.get_by_label("Fixed pairs").check()
    couples, singles = organiser.find(".roll-couples li > span"), organiser.find(".roll-singles button")
    expect(couples).to_have_count(3)
    expect(singles).to_have_text(["Orla Penn", "Colm Vane"])
    organiser.page.get_by_role("checkbox", name="Wendy Sayle").uncheck()
    expect(couples).to_have_text(["Ivor Tull and Nadia Usher", "Petra Wick and Hugh Yates"])
    organiser.page.get_by_role("checkbox", name="Wendy Sayle").check()
    organiser.button("Part Tomas Reed and Wendy Sayle").click()
    for name in ("Orla Penn", "Wendy Sayle"):
        organiser.button(name).click()
    expect(singles).to_have_text(["Tomas Reed", "Colm Vane"])
    names = charted(organiser)
    assert {"Orla Penn", "Wendy Sayle"} in [set(names[at : at + 2]) for at in range(0, 8, 2)]

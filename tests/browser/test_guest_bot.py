"""A guest's bot is marked as one, wherever the page shows who sits."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP


def test_the_lobby_and_the_table_mark_a_guests_bot(server, visit):
    (ann,) = server.seat_people(1, start=False)
    server.join(ann.code).sit("Net", bot=True)
    visitor = visit(f"/t/{ann.code}", size=DESKTOP)
    expect(visitor.find(".lobby-seat").filter(has_text="Guest bot")).to_contain_text("Net")
    ann.do("start")
    expect(visitor.find(".seat").filter(has_text="Guest bot")).to_contain_text("Net")

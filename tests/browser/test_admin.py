"""An invite-only server on a phone: the way in, and the operator's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.hosts.server.harness import Server, new_token
from tests.hosts.server.operating import Operator


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("private"), "--invite-only") as server:
        yield server


def fits(visitor) -> bool:
    return visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_tables_link_lets_a_friend_in_and_the_operator_bans_him(server, visit):
    operator, gran = Operator(server), new_token()
    server.call(gran, "POST", "me/invitation", {"key": operator.order("invite")["link"].partition("=")[2]})
    host = server.join(server.create(gran), gran)
    host.sit("<b>Gran</b>")
    link = next(each["link"] for each in host.heard if each["type"] == "table").removeprefix(server.url)

    friend = visit(f"/t/{host.code}?invite=LAPSED", size=PHONE)
    expect(friend.find("main [role=alert]")).to_contain_text("has lapsed")
    assert fits(friend)
    friend.open(link)
    friend.page.wait_for_function("document.querySelector('.lobby .qr')?.naturalWidth > 0")
    assert friend.page.url == f"{server.url}/t/{host.code}"
    friend.open("/")
    friend.page.get_by_role("link", name="Invite someone").click()
    expect(friend.find(".recovery-code")).to_be_visible()

    owner = visit("/admin", size=PHONE)
    expect(owner.find("main")).to_contain_text("bowers admin link")
    owner.page.goto(operator.order("link")["link"])
    owner.button("This device is mine").click()
    expect(owner.find(".items")).to_contain_text("<b>Gran</b>")
    assert fits(owner)
    owner.button(f"Delete table {host.code}").click()
    owner.find("dialog .primary").click()
    expect(owner.find("main")).to_contain_text("None was found")
    owner.page.get_by_label("Among").select_option("person")
    owner.find(".items li:has-text('invited by No name') button:text-is('Ban')").click()
    expect(owner.find(".items")).to_contain_text("banned")
    expect(friend.open("/").find("main")).to_contain_text("has banned you")


def test_a_member_comes_back_by_a_device_link_or_a_passkey(server, visit):
    url = server.url.replace("127.0.0.1", "localhost")  # Passkeys need a name.
    phone = visit("/" + Operator(server).order("invite")["link"].rpartition("/")[2], url, size=PHONE)
    session = phone.context.new_cdp_session(phone.page)
    session.send("WebAuthn.enable")
    able = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    session.send(
        "WebAuthn.addVirtualAuthenticator",
        {"options": {"protocol": "ctap2", "transport": "internal", **able}},
    )
    phone.open("/me").button("Add a passkey").click()
    expect(phone.button("Remove passkey")).to_be_visible()
    phone.button("Add a device").click()
    tablet = visit(phone.find(".copyable input").input_value().removeprefix(url), url)
    tablet.button("Yes, both are mine").click()
    expect(tablet.find(".doors")).to_be_visible()

    phone.page.evaluate("localStorage.clear()")
    phone.context.clear_cookies()
    expect(phone.open("/").find("h1")).to_have_text("By invitation")
    phone.button("Use a passkey").click()
    expect(phone.find(".doors")).to_be_visible()

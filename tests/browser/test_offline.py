"""The offline site, from a sub-path of a plain file server, in a browser that is closed and opened again."""

import asyncio
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import bowers
from bowers.app.rooms import fairness
from bowers.games import GAMES
from bowers.hosts.offline.site import contents, writing
from tests.browser.pocket import LAN, SAVED, SECURE, Host, Phone
from tests.browser.test_sharing import pass_and_play, take_device, watch
from tests.browser.test_whole_games import set_up
from tests.hosts.offline import built
from tests.hosts.offline.tabs import Tab
from tests.hosts.offline.test_review import blunder

BACKUP = Path(__file__).parents[1] / "hosts/offline/backup-1.json"
SHORT = {"game": "euchre", "options": {"deals": 1}}
LARGER = [{"game": "five-hundred", "players": 5}, {"game": "bid-euchre", "preset": "double", "players": 6}]
SNAPSHOT = """const read = (asked) => new Promise((resolve) => asked.onsuccess = () => resolve(asked.result));
const store = (await read(indexedDB.open("bowers /a/"))).transaction("snapshot").objectStore("snapshot");
const [[key], [memory]] = await Promise.all([read(store.getAllKeys()), read(store.getAll())]);"""


def first_visit(playwright, folder):
    """The runtime is cut short at the first try. Gives what the visitor saw."""
    writing.write(built.site(), folder / "www/a")
    with Host(folder / "www") as host, Phone(playwright, folder / "profile", host, f"{SECURE}/a") as phone:
        host.tamper = lambda path, data: data[:1000] if path.endswith(".wasm") else data
        phone.open()
        seen = {
            "failure": phone.find(".loading.failed").inner_text(),
            "claim": phone.find(".keeping").inner_text(),
        }
        phone.button("Rules of Euchre").click()
        seen["rules"] = phone.find(".manual:has(h2)").inner_text()
        phone.button("Close").click()
        phone.find('.keeping[data-keeping="failed"]').wait_for()
        phone.faults.clear()

        # Hosts alter HTML, and that must not stop the site from being saved.
        host.tamper = lambda path, data: (
            data.replace(b"<head>", b"<hEad>") if path.endswith(".html") else data
        )
        phone.run("""window.progress = [];
            new MutationObserver(() => progress.push(document.querySelector(".loading progress")?.value))
                .observe(document.querySelector(".loading"), { subtree: true, attributes: true })""")
        phone.find(".loading button").click()
        phone.find(".loading").wait_for(state="detached")
        phone.find(".keeping button").click()
        phone.find(SAVED).wait_for()
        return seen | {"progress": phone.run("return progress.filter(Boolean)")}


@pytest.fixture(scope="module")
def visited(playwright, tmp_path_factory):
    """A first visit costs twenty times a later one, so every test and every xdist worker shares it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "pocket"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "seen.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
            (folder / "seen.json").write_text(json.dumps(first_visit(playwright, folder)))
    return folder


@pytest.fixture
def host(visited, tmp_path):
    with Host(shutil.copytree(visited / "www", tmp_path / "www")) as host:
        yield host


@pytest.fixture
def start(playwright, visited, host, tmp_path):
    """Starts the browser of someone who has been to /a/ once."""
    profile = shutil.copytree(visited / "profile", tmp_path / "profile", symlinks=True)
    return lambda: Phone(playwright, profile, host, f"{SECURE}/a")


def test_a_first_visit_is_usable_before_python_and_tells_of_failure_and_progress(visited):
    seen = json.loads((visited / "seen.json").read_text())
    assert "could not be loaded" in seen["failure"]
    assert seen["failure"].endswith("Try again")
    assert "Ready" not in seen["claim"]
    assert "left bower" in seen["rules"]
    assert len(set(seen["progress"])) > 5


def test_every_game_is_played_offline_and_gives_the_record_that_cpython_gives(start, host, monkeypatch):
    host.reachable = False
    with start().open() as phone, ThreadPoolExecutor() as own_loop:
        tables = [*LARGER, *({"game": name} for name in GAMES)]
        for table in tables:
            has_deals = "deals" in GAMES[table["game"]].options
            wish = table | {"options": {"deals": 1} if has_deals else {"sentence": "Tea in the parlor"}}
            record = phone.play_by_wire(wish)["record"]
            monkeypatch.setattr(fairness, "new_secret", lambda: bowers.loads(record).notes["secret"])  # noqa: B023

            async def here(wish):
                return await (await Tab().deal(**wish)).play_out()

            assert own_loop.submit(asyncio.run, here(wish)).result() == record

        # The rest of what the worker does, which must find its data and its imports there too.
        lesson, puzzle, play, pad, chart, names, record = phone.run(
            """const { api } = await load("lib/api.js");
            return [await api("lessons/euchre/1", { moves: [] }), await api("puzzles/euchre/next"),
                await api("my-play", {}), await api("pad"), await api("chart", { players: 8 }),
                await api("names", new Blob([new Uint8Array([255, 254, 235, 0, 10, 0, 66, 0])])),
                await api("records", new Blob([given]))]""",
            record,
        )
        assert lesson["say"]
        assert puzzle["position"]["view"]["legal"]
        assert sum(game["played"] for game in play["games"]) == len(tables)
        assert "euchre" in pad["games"]
        assert len(chart["rounds"]) == 7
        assert names["readings"][0]["names"] == ["ë", "B"]
        assert "cannot open a workbook" in phone.run(
            """const { api } = await load("lib/api.js");
            return api("names", new Blob([new Uint8Array([80, 75, 3, 4])])).catch((error) => error.message)"""
        )
        assert record["over"]


def test_a_bidding_chart_opens_offline(start, host):
    host.reachable = False
    with start().open() as phone:
        phone.page.goto(phone.run("""return (await load("study/charts.js")).chartLink("euchre").href"""))
        expect(phone.find("article h2").first).to_have_text("First seat")
        expect(phone.find("article").first).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_game_outlasts_the_browser_a_second_tab_and_a_full_disk(start, host):
    host.reachable = False
    with start().open() as phone:
        set_up(phone, "Écarté", deals=2)
        phone.run("window.sameDocument = true")
        phone.button("Play the bots").click()
        code = phone.code
        assert phone.run("return window.sameDocument"), "Python was started a second time"
        # In one of two deals he is the dealer, and then he does not lead first.
        while not ((phase := phone.wait()) == "play" and phone.find(".played").count()):
            phone.button("Next deal").click() if phase == "deal-result" else phone.click_move(phase)
        # A hand keeps its order during the play, and is arranged afresh when the page opens.
        stood = phone.version, sorted(phone.hand), phone.find(".played").count()

    with start() as phone:
        # Before any write, since Chromium remembers for a while how much room it found.
        disk = phone.context.new_cdp_session(phone.page)
        disk.send("Storage.overrideQuotaForOrigin", {"origin": SECURE, "quotaSize": 1})
        assert phone.open(f"/t/{code}").wait() == "play"
        assert (phone.version, sorted(phone.hand), phone.find(".played").count()) == stood
        phone.tap_card(phone.find(".hand .usable").first)
        expect(phone.find("#toast")).to_contain_text("no room")
        disk.send("Storage.overrideQuotaForOrigin", {"origin": SECURE})

        first, phone.page = phone.page, phone.context.new_page()
        assert (phone.open(f"/t/{code}").wait(), phone.version, sorted(phone.hand)) == ("play", *stood[:2])
        expect(first.locator(".banner")).to_contain_text("no longer at the table")
        phone.button("Hint").click()
        expect(phone.find("dialog.hint")).to_contain_text("Instinct’s")
        phone.button("Make that move").click()
        phone.wait_past(stood[0])

        phone.page.close()
        phone.page = first
        phone.button("Reconnect").click()
        phone.wait_past(stood[0])
        phone.play_out()
        download = phone.download("Download the record")
        assert download.suggested_filename == f"ecarte-{code}.toml"
        assert bowers.load(download.path()).over


def test_two_pass_and_play_offline_and_neither_sees_the_others_hand(start, host):
    host.reachable = False
    with start().open() as phone:
        watch(phone)
        phone.pick("Écarté").button("Pass and play").click()
        phone.find(".lobby").get_by_label("Your name").fill("Ann")
        phone.button("Sit here: seat 1").click()
        phone.button("Add a player: seat 2").click()
        phone.page.get_by_label("The other player’s name").fill("Ben")
        phone.button("Add the player").click()
        phone.button("Change the rules").click()
        expect(phone.find("dialog .rules-line")).not_to_be_empty()
        phone.unfold()
        phone.find("dialog [name=deals]").fill("1")
        phone.find("dialog [name=deals]").blur()
        phone.button("Play by these rules").click()
        expect(phone.find(".lobby .rules-line")).to_contain_text("deal")
        phone.button("Deal the cards").click()
        take_device(phone)
        phone.page.reload()
        assert set(pass_and_play(phone)) == {"Ann", "Ben"}
        phone.button("Play again").click()
        expect(phone.find(".lobby-seat.mine")).to_have_count(2)
        phone.button("Deal the cards").click()
        take_device(phone)


def test_a_file_is_reviewed_offline_reloaded_in_the_middle_and_played_again(start, host):
    host.reachable = False
    file = {"name": "ours.toml", "mimeType": "", "buffer": bowers.dumps(blunder()).encode()}
    with start().open() as phone:
        phone.find('.drop-zone [type="file"]').set_input_files(file | {"buffer": b"eggs, milk"})
        expect(phone.find(".drop-zone .verdict")).to_contain_text("cannot be reviewed. It is not a game.")
        phone.find('.drop-zone [type="file"]').set_input_files(file)
        expect(phone.find(".byline")).to_contain_text("Reviewed by instinct")
        phone.page.get_by_label("From the seat of").select_option("3")
        phone.find(".fault").filter(has_text="Pass").first.click()
        expect(phone.page).to_have_url(re.compile("move=3"))
        phone.page.reload()
        expect(phone.find(".judgement h2")).to_have_text("Seat 3: PassBlunder")
        expect(phone.find(".judgement .recommended")).to_contain_text(re.compile("Take it up|Go alone"))
        assert phone.fits()
        phone.button("Play it again from here").click()
        assert (phone.wait(), sorted(phone.hand)) == ("order", ["AH", "AS", "JD", "JH", "TC"])


def next_version(monkeypatch, tmp_path):
    package = shutil.copytree(
        contents.PACKAGE, tmp_path / "next", ignore=shutil.ignore_patterns("__pycache__")
    )
    for path, addition in {
        "hosts/offline/worker.py": "# new\n",
        "web/main.js": "window.isNew = true;\n",
    }.items():
        (package / path).write_text((package / path).read_text("utf-8") + addition, "utf-8")
    monkeypatch.setattr(contents, "PACKAGE", package)
    return contents.site(built.pinned())


def test_an_update_is_whole_waits_for_the_game_and_spares_another_copy(start, host, monkeypatch, tmp_path):
    old, new = built.site(), next_version(monkeypatch, tmp_path)
    writing.write(old, host.folder / "b")
    engine = """return (await (await fetch(new URL("offline/parts.json",
        document.querySelector("script[src$='main.js']").src))).json())["bowers.bin"].path"""
    settle = """const registration = await navigator.serviceWorker.register(given ?? "service-worker.js");
        await registration.update();
        const fresh = registration.installing ?? registration.waiting ?? registration.active;
        while (fresh.state === "installing") await new Promise((resolve) => fresh.onstatechange = resolve);
        return fresh.state;"""
    with start().open() as phone:
        phone.url = SECURE
        assert phone.run(settle, "/b/service-worker.js") != "redundant"
        phone.url += "/a"
        code = phone.play_by_wire({"game": "ecarte"}, moves=1)["code"]
        writing.write(new, host.folder / "a")
        host.tamper = lambda path, data: data[: len(data) // 2] if path.endswith("bowers.bin") else data
        assert phone.run(settle) == "redundant"

        host.reachable = False
        phone.open(f"/t/{code}").wait()
        assert phone.run(engine) in old
        assert not phone.run("return window.isNew")

        host.reachable, host.tamper, host.asked = True, lambda path, data: data, []
        assert phone.run(settle) == "installed"
        assert not [path for path in host.asked if "runtime-" in path]
        host.reachable = False
        phone.click_move(phone.wait())
        assert phone.run(engine) in old

        phone.open().page.wait_for_function("() => window.isNew")
        assert phone.run(engine) in new.keys() - old.keys()
        expect(phone.find(".awaiting")).to_contain_text("Back to your game of Écarté")
        # The new version tidies once its Python is up. It is asked sooner, to spare the suite that wait.
        phone.run("""await (await load("offline/install.js")).betweenGames();
            for (let n = 0; n < 600 && (await caches.keys()).length > 2; n++)
                await new Promise((resolve) => setTimeout(resolve, 100))""")
        kept = """const open = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
            const requests = await Promise.all(open.map((cache) => cache.keys()));
            return requests.flat().map(({ url }) => new URL(url).pathname)"""
        assert set(phone.run(kept)) == {
            f"/{copy}/{path}"
            for copy, files in {"a": new, "b": old}.items()
            for path in files
            if "/" in path and not path.endswith(".html")  # the service worker carries those itself
        }
        phone.url = f"{SECURE}/b"
        expect(phone.open().find(SAVED)).to_be_visible()
        assert not phone.run("return window.isNew")
        phone.faults = [fault for fault in phone.faults if f"{SECURE}/a/" not in fault]


def test_over_plain_http_it_plays_claims_nothing_and_takes_a_backup_from_another_device(start, tmp_path):
    with start().open() as phone:
        # The snapshot is handed over, to spare the suite a second first visit.
        phone.url = "http:/"
        with phone.page.expect_popup() as popup:
            phone.run("window.other = open(given)", f"{LAN}/a/manifest.json")
        other, page = popup.value, next(path for path in built.site() if path.endswith("offline/database.js"))
        other.wait_for_url(f"{LAN}/**")
        other.evaluate(f"""() => void (window.taken = new Promise((resolve) => onmessage = resolve)
            .then(async ({{ data }}) => (await import("/a/{page}")).snapshot.put(...data)))""")
        phone.run(f"{SNAPSHOT} other.postMessage([key, memory], '*')")
        other.evaluate("() => taken")
        other.close()

        phone.find('.device [type="file"]').first.set_input_files(BACKUP)
        phone.button("Restore").click()
        expect(phone.find("dialog")).to_contain_text("Restored, with 2 games")
        with phone.page.expect_download() as download:
            phone.run('(await load("offline/backup.js")).backUp()')
        download.value.save_as(tmp_path / "backup.json")

        phone.url = f"{LAN}/a"
        expect(phone.open().find(".keeping")).to_contain_text("needs its connection")
        restore = phone.find('.device [type="file"]').first
        restore.set_input_files({"name": "cut.json", "mimeType": "", "buffer": BACKUP.read_bytes()[:500]})
        expect(phone.find(".device .verdict")).to_contain_text("not a whole backup")
        restore.set_input_files({"name": "b.json", "mimeType": "", "buffer": b"[" + b"{}," * 9_000_000})
        expect(phone.find(".device .verdict")).to_contain_text("more than a backup can")

        rules = {"name": "Ours", "game": "euchre", "preset": "ontario", "players": 4, "options": {}}
        own = {"name": "Bea", "rules": {"version": 1, "kept": [rules]}}
        theirs = json.loads((tmp_path / "backup.json").read_text("utf-8"))
        theirs["remembered"]["rules"] = {"version": 1, "kept": [rules | {"preset": "british"}]}
        (tmp_path / "backup.json").write_text(json.dumps(theirs))
        store = '(await load("lib/store.js"))'
        phone.run(f"for (const entry of Object.entries(given)) {store}.remember(...entry)", own)
        restore.set_input_files(tmp_path / "backup.json")
        phone.page.get_by_label("Use the backup’s name and settings").check()
        phone.button("Restore").click()
        expect(phone.find("dialog")).to_contain_text("Restored, with 2 games")
        now = phone.run(f"return {store}.remembered()")
        assert (now["name"], [each["name"] for each in now["rules"]["kept"]]) == ("Ada", ["Ours", "Ours (2)"])
        assert phone.run('return (await (await load("lib/api.js")).api("mine")).games.length') == 2
        assert bowers.loads(phone.play_by_wire(SHORT)["record"]).over
        phone.faults = [fault for fault in phone.faults if f"{SECURE}/a/" not in fault]

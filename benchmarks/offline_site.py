"""The offline site on a slow phone: `python -m benchmarks.offline_site [SLOWDOWN]`, on an idle machine.

Chromium's own throttle spares workers, which is where Python runs. So the whole browser is stopped and
continued instead, for three parts in four of every 20 ms.
"""

import statistics
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from bowers.games import GAMES
from bowers.hosts.offline.site import writing
from tests.browser.pocket import SAVED, SECURE, Host, Phone
from tests.hosts.offline import built

PERIOD = 0.02
VISITS = 3


def browser() -> list[psutil.Process]:
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] if "chrom" in child.name() else []
    return found


@contextmanager
def slowed(times: float) -> Iterator[None]:
    done = threading.Event()

    def throttle() -> None:
        while times > 1 and not done.is_set():
            processes = browser()
            for _ in range(25):
                for act, share in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
                    for process in processes:
                        with suppress(psutil.Error):
                            act(process)
                    time.sleep(PERIOD * share / times)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def since(start: float) -> float:
    return round(time.perf_counter() - start, 1)


def cpu() -> float:
    return sum(sum(process.cpu_times()[:4]) for process in browser())


def return_visit(phone: Phone) -> tuple[float, ...]:
    """Seconds until the front page shows, until Python is ready to deal (and the browser's CPU time for
    that), and from Play now to the cards."""
    start, used = time.perf_counter(), cpu()
    phone.open()
    shown = since(start)
    phone.run('await (await load("offline/python.js")).start()')
    ready, used, start = since(start), round(cpu() - used, 1), time.perf_counter()
    phone.button("Play now: Euchre").click()
    phone.find(".hand .card").first.wait_for()
    return shown, ready, used, since(start)


def review(phone: Phone, code: str) -> tuple[float, ...]:
    """Seconds from the link in My games until the first move shows, until its grade, and until the last."""
    phone.open().run('await (await load("offline/python.js")).start()')
    start, waits = time.perf_counter(), []
    phone.find(f'a[href$="/review/{code}"]').click()
    for selector in (".judgement h2", ".judgement .grade", ".grading[hidden]"):
        phone.find(selector).wait_for(state="attached")
        waits.append(since(start))
    return tuple(waits)


def main(slowdown: float) -> None:
    files = built.site()
    sizes = [sum(map(measure, files.values())) / 1e6 for measure in (len, lambda d: len(zlib.compress(d)))]
    print("The site: {:.1f} MB, and {:.1f} compressed".format(*sizes))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        writing.write(files, Path(scratch, "www/a"))
        with Host(Path(scratch, "www")) as host:
            with Phone(playwright, Path(scratch, "profile"), host, f"{SECURE}/a") as phone:
                start = time.perf_counter()
                phone.open().find(SAVED).wait_for()
                print(f"A first visit, not slowed: {since(start)} s ({cpu():.0f} s of CPU)")
            host.reachable = False
            with Phone(playwright, Path(scratch, "profile"), host, f"{SECURE}/a") as phone:
                for times in dict.fromkeys((1, slowdown)):
                    with slowed(times):
                        visits = [return_visit(phone) for _ in range(VISITS)]
                    medians = map(statistics.median, zip(*visits, strict=True))
                    print(
                        "{:g} times: front page {} s, ready {} s ({} s of CPU), then cards {} s".format(
                            times, *medians
                        )
                    )
                phone.open()
                with slowed(slowdown):
                    for name, game in GAMES.items():
                        wish = {"game": name, "options": {"deals": 3} if "deals" in game.options else {}}
                        waits = sorted(phone.play_by_wire(wish, moves=25)["waits"])
                        figures = statistics.median(waits), waits[len(waits) * 95 // 100], waits[-1]
                        print(
                            "{}, {} bot moves: median {:.0f} ms, 95% {:.0f}, most {:.0f}".format(
                                name, len(waits), *figures
                            )
                        )
                for name in ("euchre", "five-hundred"):
                    code = phone.play_by_wire({"game": name, "options": {"deals": 6, "target": 0}})["code"]
                    with slowed(slowdown):
                        seconds = review(phone, code)
                    print(
                        "Reviewing 6 deals of {}: shown {} s, a grade {} s, all {} s".format(name, *seconds)
                    )


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 4)

"""From an address to the first cards, over a slow network: `python -m benchmarks.page_load [MILLISECONDS]`.

Chromium reaches the server through a relay on loopback, which charges one round trip for opening a
connection and one for each exchange on it. It speaks HTTP/1.1, so Chromium opens six at most. Round trips
that overlap count as one. Bandwidth is not limited, and there is no TLS.
"""

import asyncio
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Playwright, sync_playwright

from tests.browser.visitor import Visitor, find_chromium, flags


class Relay:
    def __init__(self, port: int, latency: float) -> None:
        self.target, self.latency = port, latency
        self.reset()
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        listen = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = asyncio.run_coroutine_threadsafe(listen, loop).result().sockets[0].getsockname()[1]

    def reset(self) -> None:
        self.requests = self.round_trips = self.received = 0
        self._busy_until = 0.0

    def _begin_trip(self) -> None:
        if (now := time.monotonic()) >= self._busy_until:
            self.round_trips += 1
            self._busy_until = now + self.latency

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._begin_trip()
        await asyncio.sleep(self.latency)
        answers, server = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(self._upload(reader, server), self._download(answers, writer))

    async def _upload(self, reader: asyncio.StreamReader, server: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                self._begin_trip()
                self.requests += data.startswith((b"GET /", b"POST /"))
                later(self.latency, server.write, data)
        later(self.latency, server.close)

    async def _download(self, answers: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await answers.read(2**16):
                self.received += len(data)
                writer.write(data)
        writer.close()


@contextmanager
def serving(*module: str) -> Iterator[int]:
    """Gives the port that the command announces."""
    command = [sys.executable, "-u", "-m", *module]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        finally:
            server.terminate()


def measure(playwright: Playwright, name: str, port: int, latency: float, path: str = "/") -> str:
    """A first visit and a return. At the front page it presses Play now. Gives the table's code."""
    relay = Relay(port, latency)
    detour = f"--host-resolver-rules=MAP localhost:{port} 127.0.0.1:{relay.port}"
    with playwright.chromium.launch(executable_path=find_chromium(), args=[*flags(), detour]) as browser:
        visitor = Visitor(browser, f"http://localhost:{port}")
        for visit in ("first", "return"):
            visitor.page.goto("about:blank")
            time.sleep(6)  # until the server has closed the idle connections
            relay.reset()
            start = time.monotonic()
            visitor.page.goto(visitor.url + path, wait_until="commit")
            if path == "/":
                visitor.button("Play now: Euchre").click()
            visitor.page.wait_for_function("() => document.querySelector('.stage[data-phase] .card')")
            figures = relay.requests, relay.round_trips, relay.received / 1000, time.monotonic() - start
            print("{:<32}{:>9}{:>13}{:>8.0f}{:>9.1f}".format(f"{name}, {visit} visit", *figures))
            if "?/t/" in visitor.page.url:
                visitor.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return visitor.page.url.rpartition("/")[2]


def main(latency: float) -> None:
    print(f"{f'At {latency * 1000:.0f} ms':<32} requests  round trips      kB  seconds")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        with serving("bowers", "serve", "--port=0", "--no-open", f"--data={scratch}/data") as port:
            code = measure(playwright, "front page", port, latency)
            measure(playwright, "a table's link", port, latency, f"/t/{code}")
        site = f"{scratch}/site"
        subprocess.run([sys.executable, "-m", "bowers", "site", site], check=True, stdout=subprocess.DEVNULL)
        with serving("http.server", "0", "--bind=127.0.0.1", "--protocol=HTTP/1.1", "-d", site) as port:
            measure(playwright, "offline site", port, latency)


if __name__ == "__main__":
    main(float(sys.argv[1]) / 1000 if len(sys.argv) > 1 else 0.2)

"""The offline site as its players have it: a plain file server, and a phone that keeps what it stores."""

import re
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Playwright

from tests.browser.visitor import QUICK, Visitor, find_chromium, flags

SIZE = (375, 553)
# Chromium is told that both are the Host. It trusts the first as it would HTTPS, and not the second.
SECURE, LAN = "http://pocket.localhost", "http://pocket.test"
PATIENCE = 280_000
SAVED = '.keeping[data-keeping="saved"]'
IMPORT = """const { load } = await import(document.querySelector("script[src$='main.js']").src);"""
PLAY = (Path(__file__).parent / "pocket_play.js").read_text("utf-8")


class _Files(SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        self.server.host.asked.append(self.path)
        outputfile.write(self.server.host.tamper(self.path, source.read()))

    def log_message(self, *_):
        pass


class Host:
    """Serves a folder on loopback, while it is `reachable`."""

    def __init__(self, folder: Path):
        self.folder, self.reachable = folder, True
        self.asked: list[str] = []
        self.tamper: Callable[[str, bytes], bytes] = lambda path, data: data

    def __enter__(self):
        server = self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=self.folder))
        server.socket.listen(64)
        server.host, self.port = self, server.server_port
        server.verify_request = lambda *_: self.reachable
        server.handle_error = lambda *_: None  # a browser hangs up when it leaves a page
        threading.Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Profile:
    def __init__(self, playwright, folder, host):
        rules = ",".join(f"MAP {url.removeprefix('http://')} 127.0.0.1:{host.port}" for url in (SECURE, LAN))
        # With no cache of its own, the browser has only what the site has kept.
        arguments = [*flags(), f"--host-resolver-rules={rules}", "--disk-cache-size=1"]
        launch = playwright.chromium.launch_persistent_context
        self.new_context = partial(launch, folder, executable_path=find_chromium(), args=arguments)


class Phone(Visitor):
    """A browser started on a profile. Paths are written as the server knows them."""

    def __init__(self, playwright: Playwright, profile: Path, host: Host, url: str, preferences=QUICK):
        super().__init__(_Profile(playwright, profile, host), url, SIZE, preferences=preferences)
        self.context.set_default_timeout(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or self.faults == []

    def _requested(self, request):
        if not request.url.startswith((self.url + "/", "data:", "blob:")):
            self.faults.append(f"a request for {request.url}")

    def open(self, path="/"):
        return super().open("/" if path == "/" else f"/?{path}")

    @property
    def code(self) -> str:
        self.page.wait_for_url(re.compile(r"\?/t/"))
        return self.page.url.rsplit("/", 1)[1]

    def run(self, body: str, given=None):
        """The body of an async function, which may `load` the site's modules."""
        return self.page.evaluate(f"async (given) => {{ {IMPORT} {body} }}", given)

    def play_by_wire(self, wish: dict, moves: int = 10**6) -> dict:
        """A new game through the worker, with nothing drawn, making always the first legal move."""
        return self.run(PLAY, {"wish": wish, "moves": moves})

"""How the page's files are served and cached."""

import re
import shutil

import pytest

from bowers.hosts import bundle
from tests.hosts.server.harness import Server


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    return shutil.copytree(bundle.WEB, tmp_path_factory.mktemp("page") / "web")


@pytest.fixture(scope="module")
def http(web):
    prelude = f"from bowers.hosts import bundle; bundle.WEB = bundle.Path({str(web)!r})"
    with Server(web.parent, prelude=prelude) as server:
        yield server.http


def linked(http):
    return re.findall(r'(?:src|href)="([^"]+)"', http.get("/t/ABCD").text)


def test_only_what_is_named_for_its_contents_is_cached_unchecked(http):
    for address in linked(http):
        packed, plain = (http.get(address, headers={"Accept-Encoding": way}) for way in ("gzip", "identity"))
        assert "immutable" in packed.headers["cache-control"]
        assert packed.content == plain.content
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded
    for address in ("/", "/pad", "/static/main.js", "/static/css/theme.css"):
        assert http.head(address).raise_for_status().headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("source", ["club/wall.js", "css/wall.css", "art/flourish.svg", "art/icon.svg"])
def test_an_edit_shows_on_reload_and_never_at_an_old_address(http, web, source):
    before = {address: http.get(address).content for address in linked(http)}
    with (web / source).open("a") as file:
        file.write("/* edited */\n")
    assert [http.get(address).raise_for_status().content for address in linked(http)] != [*before.values()]
    assert {http.get(address).status_code for address in before} == {404}


def test_the_source_map_leads_to_each_modules_own_lines(http):
    script = http.get(linked(http)[-1])
    source_map, lines = http.get(script.headers["sourcemap"]), script.text.split("\n")
    for section in source_map.json()["sections"][::10]:
        source = http.get(source_map.url.join(section["map"]["sources"][0])).text.split("\n")
        mapped = lines[section["offset"]["line"] :][: len(section["map"]["mappings"].split(";"))]
        for ours, theirs in zip(mapped, source, strict=True):
            assert ours == theirs or not ours.strip() or re.search(r"import|export|/\*\*|\*/|^} from", theirs)

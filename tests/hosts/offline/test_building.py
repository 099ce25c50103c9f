"""`bowers site`."""

import json
import tarfile
import zlib

import pytest

from bowers.hosts.cli.main import main
from bowers.hosts.offline.site import runtime, writing
from tests.browser.pocket import Host
from tests.hosts.offline import built

pytestmark = pytest.mark.subprocess


def test_the_site_is_at_most_15_mb_compressed():
    assert sum(len(zlib.compress(data, 1)) for data in built.site().values()) < 15_000_000


def test_no_html_must_match_a_hash_since_hosts_add_to_it():
    script = built.site()["service-worker.js"].decode().removeprefix("const SITE = ")
    carried, _ = json.JSONDecoder().raw_decode(script)
    assert [path for path in carried["files"] if path.endswith(".html")] == []
    assert carried["index"].encode() == built.site()["index.html"]


def test_the_command_replaces_an_earlier_site_and_nothing_else(tmp_path):
    writing.write({"page-0123456789ab/main.js": b"", "index.html": b"old", "CNAME": b"mine"}, tmp_path)
    expected = built.site() | {"CNAME": b"mine"}
    assert main(["site", str(tmp_path), "--runtime", str(built.FOLDER)]) == 0
    written = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in tmp_path.rglob("*") if p.is_file()}
    assert written.keys() == expected.keys()
    assert [path for path in written if written[path] != expected[path]] == []


def fill(folder, pins):
    folder.mkdir()
    for pin in pins:
        (folder / pin.name).write_bytes(built.pinned()[pin])
    return folder


def test_a_runtime_that_is_missing_or_altered_is_refused(tmp_path, capsys):
    folder, name = fill(tmp_path / "runtime", runtime.PINS), "pyodide.asm.wasm"
    command = ["site", str(tmp_path / "out"), "--runtime", str(folder)]
    (folder / name).write_bytes(b"something else")
    assert main(command) == 2
    assert f"{name} is damaged or has been altered" in capsys.readouterr().err
    (folder / name).unlink()
    assert main(command) == 2
    assert f"lacks {name}." in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_pyodide_is_read_from_its_npm_package_unless_that_is_cut_short(tmp_path):
    folder = fill(tmp_path / "runtime", runtime.WHEELS)
    archive = folder / runtime.NPM_PACKAGE
    with tarfile.open(archive, "w:gz", compresslevel=1) as package:
        package.add(fill(tmp_path / "loose", runtime.PYODIDE), "package")
    assert runtime.read(folder) == built.pinned()
    archive.write_bytes(archive.read_bytes()[:100_000])
    with pytest.raises(runtime.CannotBuild, match="lacks pyodide"):
        runtime.read(folder)


def test_without_npm_pyodide_comes_from_the_cdn_checked_and_once(tmp_path, monkeypatch):
    folder = fill(tmp_path / "runtime", runtime.WHEELS)
    with Host(fill(tmp_path / "cdn", runtime.PYODIDE)) as host:
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(runtime, "CDN", f"http://127.0.0.1:{host.port}")
        host.reachable = False
        with pytest.raises(runtime.CannotBuild, match=r"Cannot fetch .* use --runtime FOLDER"):
            runtime.fetch(folder)
        host.reachable, host.tamper = True, lambda path, data: data[::-1]
        with pytest.raises(runtime.CannotBuild, match=r"The download of .* has been altered"):
            runtime.fetch(folder)
        assert len(list(folder.iterdir())) == len(runtime.WHEELS)
        host.tamper, host.asked = lambda path, data: data, []
        runtime.fetch(folder)
        runtime.fetch(folder)
    assert sorted(host.asked) == sorted(f"/{pin.name}" for pin in runtime.PYODIDE)
    assert runtime.read(folder) == built.pinned()

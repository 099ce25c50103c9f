"""What the page asks of the network. `python -m benchmarks.page_load` gives the round trips and the time."""

from bowers.hosts import bundle

FETCHED = """() => performance.getEntriesByType("resource")
    .filter(({ name, transferSize }) => transferSize > 0 && !name.endsWith("icon.svg"))
    .map(({ name }) => name.split("/").at(-1)).sort()"""
EXPORTS = """async (paths) => {
    const { load } = await import(document.querySelector("script").src);
    const kinds = (module) => Object.fromEntries(Object.entries(module).map(([k, v]) => [k, typeof v]));
    const each = (get) => Promise.all(paths.map((path) => get(path).then(kinds)));
    return [await each(load), await each((path) => import(`/static/${path}`))];
}"""


def test_a_table_takes_two_files_at_the_first_visit_and_none_at_the_next(server, visit):
    (host,) = server.seat_people(1)
    visitor = visit(f"/t/{host.code}", token=host.token)
    assert set(visitor.page.evaluate(FETCHED)) == {"main.css", "main.js", "catalogue", "visits", host.code}
    assert visitor.open(f"/t/{host.code}").page.evaluate(FETCHED) == sorted(
        ["catalogue", "visits", host.code]
    )
    assert [name for name in visitor.open("/pad").page.evaluate(FETCHED) if "." in name] == []


def test_every_module_exports_in_the_bundle_what_it_does_by_itself(visit):
    paths = [path for path in bundle.reachable(bundle.WEB, ["main.js"]) if path != "main.js"]
    joined, native = visit().page.evaluate(EXPORTS, paths)
    assert joined == native


def test_a_bundled_module_runs_once_when_first_wanted(visit, tmp_path):
    for name, text in {
        "log.js": "export const log = [];",
        "late.js": 'import {\n  log as seen,\n} from "./log.js";\nseen.push(await "late");',
        "main.js": 'import { log } from "./log.js";\nlog.push("main");\n'
        'await import("./late.js");\nawait import("./late.js");\nexport const result = log;',
    }.items():
        (tmp_path / name).write_text(text)
    run = """async (text) => (await import(`data:text/javascript,${encodeURIComponent(text)}`))
        .load("main.js").then(({ result }) => result)"""
    script, _ = bundle.script(tmp_path, ["main.js"])
    assert visit().context.new_page().evaluate(run, script.decode()) == ["main", "late"]

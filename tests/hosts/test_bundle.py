"""What cannot be bundled. tests/browser/test_loading.py runs what can."""

import graphlib

import pytest

from bowers.hosts import bundle


@pytest.mark.parametrize(
    "source",
    ["export let n = 0;", "export default 1;", 'import * as a from "./a.js";', 'export { a } from "./a.js";'],
)
def test_what_would_behave_otherwise_than_a_native_module_is_refused(tmp_path, source):
    (tmp_path / "main.js").write_text(source)
    with pytest.raises(ValueError, match=r"main\.js cannot be bundled"):
        bundle.script(tmp_path, ["main.js"])


def test_a_cycle_of_imports_is_refused(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.js").write_text(f'import {{ {other} }} from "./{other}.js";')
    with pytest.raises(graphlib.CycleError):
        bundle.script(tmp_path, ["a.js"])

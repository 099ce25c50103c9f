"""The notebook among the examples."""

import json

from tests.support import ROOT, peer


def test_it_goes_from_a_question_to_a_plot(monkeypatch, capsys):
    peer("matplotlib").use("agg")
    pyplot, shown, names = peer("matplotlib.pyplot"), [], {}
    monkeypatch.setattr(pyplot, "show", lambda: shown.append(pyplot.gcf()))
    for cell in json.loads((ROOT / "examples/next_call.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    (figure,) = shown
    figure.canvas.draw()
    pyplot.close(figure)
    assert "make D" in capsys.readouterr().out
    next_suit, green = (marks.lines[0].get_ydata() for marks in figure.axes[0].containers)
    assert len(next_suit) == len(names["holdings"])
    assert sum(next_suit) > sum(green)
    assert green[0] < 0 < green[-1]

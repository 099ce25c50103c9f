"""The pictures for the finding. They need matplotlib, which Bowers does not otherwise."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter

from bowers.study.ecarte import point_count
from bowers.study.ecarte.findings import Findings
from bowers.study.ecarte.hands import HOLDS_KING, TRUMP_COUNTS

_PAPER, _INK, _RULE = "#fffcf2", "#2a1f1a", "#e3d7b8"
_COLOURS = ("#86212b", "#c9a250", "#1b6247", "#1d4f9c")
_PLAYING = ("The elder stands", "The dealer refuses")


def _sheet(title: str, height: float, panels: int = 1) -> tuple[Figure, list[Axes]]:
    figure = Figure((9, height), dpi=120, facecolor=_PAPER, layout="constrained")
    figure.suptitle(title, color=_INK, fontweight="bold")
    every = list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])
    for axes in every:
        axes.set(facecolor=_PAPER, axisbelow=True)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, every


def rules(findings: Findings) -> Figure:
    figure, (axes,) = _sheet("How often each of the jeux de règle is right", 5.4)
    names, covered = zip(*findings.rules(), ("any other hand: change cards", ~findings.listed), strict=True)
    for seat, label in enumerate(("as elder", "as dealer")):
        right = [findings.mean(findings.cost(seat, findings.listed) == 0, hands) for hands in covered]
        bars = axes.barh(
            np.arange(len(names)) + 0.38 * seat - 0.19, right, 0.38, color=_COLOURS[seat], label=label
        )
        axes.bar_label(bars, fmt="{:.0%}", padding=3, fontsize=8)
    axes.set_yticks(range(len(names)), names, fontsize=9)
    axes.set(xlim=(0, 1.08), ylim=(len(names) - 0.4, -0.6), xlabel="Share of the hands that it covers")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower right", ncols=2, frameon=False)
    return figure


def king(findings: Findings) -> Figure:
    figure, panels = _sheet("Hands that should play as dealt, with and without the king of trumps", 3.6, 2)
    trumps = np.arange(1, 5)
    for seat, axes in enumerate(panels):
        for holds, label in enumerate(("without the king", "with the king")):
            groups = [(number == TRUMP_COUNTS) & (holds == HOLDS_KING) for number in trumps]
            shares = [findings.mean(findings.gain[seat] >= 0, hands) for hands in groups]
            bars = axes.bar(trumps + 0.4 * holds - 0.2, shares, 0.4, color=_COLOURS[2 - holds], label=label)
            axes.bar_label(bars, fmt="{:.0%}", padding=2, fontsize=9)
        axes.set(title=_PLAYING[seat], xlabel="Trumps held", ylim=(0, 1), xticks=trumps)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower right", ncols=2, frameon=False)
    return figure


def count(findings: Findings) -> Figure:
    figure, panels = _sheet("What playing as dealt gains on changing cards, by the count", 4.2, 2)
    counts = point_count.counts()
    for seat, axes in enumerate(panels):
        for trumps, label in enumerate(("no trumps", "one", "two", "three")):
            hands = trumps == TRUMP_COUNTS
            met = np.unique(counts[hands])
            gains = [findings.mean(findings.gain[seat], hands & (counts == each)) for each in met]
            axes.plot(met, gains, "o-", markersize=3, color=_COLOURS[trumps], label=label)
        axes.axhline(0, color=_INK, linewidth=0.8)
        axes.set(title=_PLAYING[seat], xlabel="Plain honours at 4, 3, 2, 1, less one for each plain suit")
        axes.xaxis.set_major_locator(MultipleLocator(2))
        axes.grid(color=_RULE)
    panels[0].set_ylabel("Points, on average")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower right", ncols=4, frameon=False)
    return figure

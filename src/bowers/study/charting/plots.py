"""The picture on a chart's sheet. It needs matplotlib, which Bowers does not otherwise."""

import io

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bowers.study.charting.sheets import Sheet

_COLOURS = ("#86212b", "#1d4f9c", "#1b6247", "#a67c1f", "#2a1f1a")
_MOST_PANELS = 4


def picture(sheet: Sheet) -> bytes:
    """A PNG: what each call gains at each count, with a dotted line where the chart begins to make it."""
    counts = [
        (s, count) for s in sheet.sections for count in s.counts if any(len(c.gains) > 1 for c in count.calls)
    ]
    figure = Figure((8, 2.2), dpi=130, layout="constrained")
    for place, (section, count) in enumerate(counts[:_MOST_PANELS], 1):
        axes = figure.add_subplot(1, min(len(counts), _MOST_PANELS), place)
        for call, colour in zip(count.calls, _COLOURS, strict=False):
            if call.gains:
                axes.plot(*zip(*call.gains, strict=True), color=colour, linewidth=1.2, label=call.call)
            if call.gains and call.least is not None:
                axes.axvline(call.least - 0.5, color=colour, linestyle=":", linewidth=1)
        axes.axhline(0, color="#66553f", linewidth=0.6)
        axes.set_title(section.title if len(sheet.sections) > 1 else count.title, fontsize=8)
        axes.set_xlabel("count", fontsize=8)
        axes.set_ylabel("points gained" * (place == 1), fontsize=8)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.tick_params(labelsize=7)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(fontsize=7, frameon=False, loc="upper left")
    figure.savefig(file := io.BytesIO(), format="png", metadata={"Software": None})
    return file.getvalue()

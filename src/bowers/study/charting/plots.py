"""The picture under a count. It needs matplotlib, which Bowers does not otherwise."""

import io

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from bowers.study.charting.sheets import Count

_COLOURS = ("#86212b", "#1d4f9c", "#1b6247", "#a67c1f", "#2a1f1a")
_SHADES = 8
"""For each curve. So few keep the page small."""


def picture(count: Count) -> bytes:
    """A PNG: what each call gains at each count, with a dotted line where the chart begins to make it."""
    figure = Figure((3.2, 1.1), dpi=150, layout="constrained")
    axes, plotted = figure.add_subplot(), [call for call in count.calls if call.gains]
    for call, colour in zip(plotted, _COLOURS, strict=False):
        axes.plot(*zip(*call.gains, strict=True), color=colour, linewidth=1.2, label=call.call)
        if call.least is not None:
            axes.axvline(call.least - 0.5, color=colour, linestyle=":", linewidth=1)
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set_ylabel("points gained", fontsize=7)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.tick_params(labelsize=7)
    axes.spines[["top", "right"]].set_visible(False)
    if len(plotted) > 1:
        figure.legend(fontsize=7, frameon=False, loc="outside right center", handlelength=1)
    figure.savefig(whole := io.BytesIO(), format="png")
    image = Image.open(whole).convert("RGB").quantize(_SHADES * len(plotted), Image.Quantize.FASTOCTREE)
    image.save(small := io.BytesIO(), "png", optimize=True)
    return small.getvalue()

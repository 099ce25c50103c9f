"""Writing a chart as a web page that prints a seat to a sheet."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path

from bowers.study.answer import share
from bowers.study.charting.sheets import Chart, Count, Section, call_in_words, rows_of
from bowers.system.atomic_write import writing

STYLESHEET = "chart.css"
"""A file of its own, since the server's security policy forbids styles within a page."""


def write(chart: Chart, folder: Path, with_plots: bool) -> Path:
    page = folder / f"{chart.game}-chart.html"
    written = {
        folder / STYLESHEET: (files(__package__) / STYLESHEET).read_bytes(),
        page: "\n".join(_page(chart, with_plots)).encode(),
    }
    for path, data in written.items():
        with writing(path) as file:
            file.write(data)
    return page


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text.replace('`', ''))}</{name.split()[0]}>"


def _page(chart: Chart, with_plots: bool) -> Iterator[str]:
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield from (
        _tag("title", chart.title),
        '<link rel="icon" href="data:,">',
        f'<link rel="stylesheet" href="{STYLESHEET}">',
    )
    yield from ("<main>", _tag("h1", chart.title))
    for sheet in chart.seats:
        yield from (
            "<article>",
            _tag("h2", sheet.title),
            _tag('p class="rules"', f"{chart.title} · {chart.rules}"),
        )
        for section in sheet.sections:
            yield from _section(section, with_plots)
        losses = f"{chart.loss_in_words(sheet)}, and {chart.loss_in_words(chart)}"
        yield _tag('p class="loss"', f"Beside perfect advice, the chart loses {losses}.")
        yield from (_tag('p class="notes"', " ".join(chart.notes)), "</article>")
    yield "</main>\n</html>\n"


def _section(section: Section, with_plots: bool) -> Iterator[str]:
    arises = f" This turn comes in {share(section.reach, 'deals')}." * (section.reach < 1)
    often = f"You will call with {section.calling:.0%} of your hands.{arises}"
    yield from (_tag("h3", section.title), _tag("p", f"{section.advice} {often}"), '<div class="counts">')
    for count in section.counts:
        yield from ("<div>", *_table(count), *(_plot(count) if with_plots else ()), "</div>")
    yield "</div>"


def _plot(count: Count) -> Iterator[str]:
    from bowers.study.charting.plots import picture

    if any(len(call.gains) > 1 for call in count.calls):
        data = b64encode(picture(count)).decode()
        yield f'<img src="data:image/png;base64,{data}" alt="What each call gains at each count">'


def _table(count: Count) -> Iterator[str]:
    yield f"<table>{_tag('caption', count.title)}<tbody>"
    for name, points in rows_of(count):
        yield "<tr>" + _tag('th scope="row"', name) + _tag("td", points.replace("-", "−")) + "</tr>"
    yield "</tbody><tfoot>"
    yield from ("<tr>" + _tag('td colspan="2"', call_in_words(call)) + "</tr>" for call in count.calls)
    yield "</tfoot></table>"

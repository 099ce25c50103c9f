"""Make again the shipped bidding charts, and the answers in the manual, after a network has changed.

Run: python tools/remake_studies.py [euchre] [five-hundred] [manual]
"""

import io
import re
import shlex
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import bowers
from bowers.hosts.bundle import WEB
from bowers.hosts.cli.main import main
from bowers.study.charting import pages
from bowers.study.warming import prepare

DOCS = Path(__file__).parent.parent / "docs/play"
MANUAL, DISPUTES = DOCS / "study.md", DOCS / "disputes.md"
CHARTED = ("euchre", "five-hundred")
SESSION = re.compile(r"(?ms)^(\$ bowers (study [^\n]*)\n).*?(?=^```)")


def remake_chart(game: str) -> None:
    prepare()
    began = time.process_time()
    chart = bowers.study.chart(game, preset="modern")
    minutes = (time.process_time() - began) / 60
    page = pages.write(chart, WEB / "charts", with_plots=True)
    figures = f" {chart.loss_in_figures(chart)} | {minutes:.1f} |"
    rewrite(MANUAL, re.sub(rf"(?m)(^\|.*/{page.name}\) \|).*", rf"\1{figures}", MANUAL.read_text("utf-8")))


def answered(session: re.Match[str]) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        if main(shlex.split(session[2])):
            sys.exit(f"The manual's command failed: bowers {session[2]}")
    return session[1] + printed.getvalue()


def rewrite(page: Path, text: str) -> None:
    page.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    for part in sys.argv[1:] or (*CHARTED, "manual"):
        if part in CHARTED:
            remake_chart(part)
        elif part == "manual":
            for page in (MANUAL, DISPUTES):
                rewrite(page, SESSION.sub(answered, page.read_text("utf-8")))
        else:
            sys.exit(__doc__)

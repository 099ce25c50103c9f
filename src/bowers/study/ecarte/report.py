"""Writing the finding: `report.md` with its figures filled in, and its plots."""

import contextlib
import importlib.util
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol

from bowers.bots.ecarte.strategy import Floats, Strategy
from bowers.core.errors import BadOptions
from bowers.core.shuffle import Seed
from bowers.study.ecarte import point_count
from bowers.study.ecarte.findings import Findings
from bowers.study.ecarte.hands import HOLDS_KING, TRUMP_COUNTS, by_the_book
from bowers.study.ecarte.matches import Interval
from bowers.study.ecarte.verdict import SEATS
from bowers.system.atomic_write import writing


class Responder(Protocol):
    """Trains a best response to a way of exchanging, on so many `deals`."""

    deals: int

    def to(self, opponent: Floats, head_start: bool = False) -> Floats: ...


def write_study(
    strategy: Strategy,
    folder: Path,
    seed: Seed,
    effort: float,
    responder: Responder,
    say: Callable[[str], None],
) -> Path:
    if importlib.util.find_spec("matplotlib") is None:
        raise BadOptions('The plots need matplotlib. In a clone of Bowers, run: pip install ".[plots]"')
    from bowers.study.ecarte import plots

    say("Drawing the plots")
    findings = Findings(strategy, seed, effort)
    with contextlib.suppress(OSError):  # Writing the first plot will say why.
        (folder / "images").mkdir(parents=True, exist_ok=True)
    for plot in (plots.rules, plots.king, plots.count):
        with writing(folder / "images" / f"ecarte-{plot.__name__}.png") as file:
            plot(findings).savefig(file, format="png", metadata={"Software": None})

    say("Playing the matches")
    results = findings.matches()
    book, best = by_the_book(), strategy.weights
    say("Training a reply to the jeux de règle")
    results["reply_book"] = findings.gain_over(book, responder.to(book))
    say("Training two replies to the strategy")
    results["reply"] = findings.gain_over(best, responder.to(best))
    results["reply_head_start"] = findings.gain_over(best, responder.to(best, head_start=True))

    intervals = {name: _interval(result, name.endswith("games")) for name, result in results.items()}
    words = intervals | _facts(findings) | _tables(findings)
    text = Path(__file__).with_name("report.md").read_text("utf-8")
    page = folder / "ecarte-study.md"
    with writing(page) as file:
        file.write(text.format(seed=seed, effort=effort, reply_deals=responder.deals, **words).encode())
    return page


def _interval(result: Interval, share: bool) -> str:
    return ("{:.2%} ({:.2%} to {:.2%})" if share else "{:+.4f} ({:+.4f} to {:+.4f})").format(*result)


def _facts(findings: Findings) -> dict[str, object]:
    mean, listed, (elder, dealer) = findings.mean, findings.listed, findings.gain >= 0
    clear = findings.clear.all(axis=0)
    return {
        "hands": findings.hands(listed | True),
        "deals": findings.deals,
        "games": findings.games,
        "listed": mean(listed),
        "plays": [mean(elder), mean(dealer)],
        "right": [mean(findings.cost(seat, listed) == 0) for seat in range(2)],
        "unclear": [mean(~each) for each in findings.clear],
        "count_right": [mean(findings.cost(seat, point_count.plays(seat)) == 0) for seat in range(2)],
        "king_proposes": mean(~elder, HOLDS_KING),
        "listed_proposes": [mean(~elder, listed & (holds == HOLDS_KING)) for holds in (False, True)],
        "king_gain": -mean(findings.gain[0], listed & HOLDS_KING),
        "missed_with_one": mean(TRUMP_COUNTS == 1, elder & ~listed),
        "differ": mean(elder != dealer),
        "only": [mean(elder & ~dealer & clear), mean(dealer & ~elder & clear)],
        "for_the_king": point_count.FOR_THE_KING,
    }


def _tables(findings: Findings) -> dict[str, str]:
    needs = [
        (name, *(each[trumps] if trumps < len(each) else "any" for each in point_count.NEEDS))
        for trumps, name in enumerate(("none", "one", "two", "three", "four or five"))
    ]
    return {
        "rules_table": _rows(_rules(findings)),
        "worst_table": _rows(_blunders(findings, listed=True)),
        "missed_table": _rows(row[:3] + row[4:] for row in _blunders(findings, listed=False)),
        "count_table": _rows(needs),
        "honours": ", ".join(f"{name} {worth}" for name, worth in point_count.HONOURS.items()),
    }


def _rules(findings: Findings) -> Iterator[list[str]]:
    for name, hands in [*findings.rules(), ("*any other hand: change cards*", ~findings.listed)]:
        row = [name, f"{findings.hands(hands):,}"]
        for seat in range(2):
            cost = findings.cost(seat, findings.listed)
            row += [f"{findings.mean(cost == 0, hands):.0%}", f"{findings.mean(cost, hands):.3f}"]
        yield row


def _blunders(findings: Findings, listed: bool) -> Iterator[list[str]]:
    for seat, name in enumerate(SEATS):
        for each in sorted(findings.blunders(seat, listed), key=lambda each: -each.cost):
            yield [
                name,
                f"`{' '.join(each.hand)}`",
                f"`{each.turn_up}`",
                each.jeu,
                f"{each.cost:.3f} ± {each.error:.3f}",
            ]


def _rows(rows: Iterable[Iterable[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)

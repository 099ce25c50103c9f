"""Make the shipped networks again: `python -m bowers.train.remake [STYLE ...]`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import NamedTuple

from bowers.arena.executor import executor
from bowers.bots.instinct import weights
from bowers.games import GAMES
from bowers.system.atomic_write import replacing
from bowers.train.command import run


class Recipe(NamedTuple):
    game: str
    players: int
    deals: int
    after: tuple[str, int] | None = None
    """The network that it starts from, if not an untrained one."""


RECIPES = (
    Recipe("euchre", 4, 1_500_000),
    Recipe("euchre", 3, 150_000, ("euchre", 4)),
    Recipe("euchre", 2, 150_000, ("euchre", 3)),
    Recipe("call-ace", 4, 150_000, ("euchre", 4)),
    Recipe("call-ace", 4, 600_000, ("call-ace", 4)),
    Recipe("call-ace", 5, 250_000, ("call-ace", 4)),
    Recipe("call-ace", 6, 200_000, ("call-ace", 5)),
    Recipe("euchre", 4, 750_000, ("euchre", 4)),
    Recipe("five-hundred", 4, 700_000),
    Recipe("five-hundred", 4, 2_000_000, ("five-hundred", 4)),
    Recipe("five-hundred", 3, 300_000, ("five-hundred", 4)),
    Recipe("bid-euchre", 4, 150_000),
    Recipe("seven-hand", 7, 500_000),
    Recipe("seven-hand", 7, 800_000, ("seven-hand", 7)),
    Recipe("ecarte", 2, 250_000),
)
STYLES = {recipe.game: recipe.game for recipe in RECIPES} | dict.fromkeys(
    ("no-trumps", "misere"), "five-hundred"
)
"""The game whose networks each names."""


def main(styles: list[str], workers: int | None = None, scheduler: str | None = None) -> None:
    if unknown := set(styles) - set(STYLES):
        sys.exit(f"There is no style {unknown.pop()!r}. The styles are {', '.join(STYLES)}.")
    from bowers.train.self_play import curriculum, gate, training_run

    folder, games = Path(str(weights.SHIPPED)), {STYLES[style] for style in styles or STYLES}
    recipes = [recipe for recipe in RECIPES if recipe.game in games]
    made: dict[tuple[str, int], weights.Weights] = {}
    with executor(workers, scheduler) as pool:
        for game, players, deals, after in recipes:
            start = (made.get(after) or weights.shipped(*after)) if after else None
            plan = training_run.TrainingRun(
                game, curriculum.usual_table(GAMES[game], players), deals, start, True
            )
            checkpoint = training_run.checkpoint_of(folder / weights.name_for(game, players))
            made[game, players] = training_run.train(plan, pool, checkpoint, lambda _: None)
            checkpoint.unlink()
            print(f"Trained {game} for {players} on {deals:,} deals.", flush=True)
    for (game, players), network in made.items():
        out, options = folder / weights.name_for(game, players), curriculum.usual_table(GAMES[game], players)
        verdict = gate.judge(network, weights.shipped(game, players), options, 1, gate.DEALS)
        if not (faults := "; ".join(verdict.faults())):
            with replacing(out) as file:
                file.write(network.to_bytes())
        print(f"{out.name}: {verdict.margin:+.3f} points a deal; {faults or 'replaced'}.", flush=True)


if __name__ == "__main__":
    run(main, __doc__, "styles", nargs="*")

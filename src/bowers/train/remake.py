"""Make the shipped networks again: `python -m bowers.train.remake [GAME ...]`."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from bowers.bots.instinct import weights
from bowers.core.errors import BadOptions
from bowers.core.words import listing, quoted
from bowers.games import GAMES
from bowers.system.atomic_write import replacing
from bowers.system.command_line import Scheduler, Workers, run
from bowers.system.executor import executor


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
GAME_NAMES = tuple(dict.fromkeys(recipe.game for recipe in RECIPES))


def main(
    games: Annotated[list[str] | None, typer.Argument(help="All of them, unless some are named.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the shipped networks again, and replace each that passes the gate."""
    if unknown := [game for game in games or () if game not in GAME_NAMES]:
        raise BadOptions(f"There is no network for {quoted(unknown[0])}. Name {listing(GAME_NAMES, 'or')}.")
    from bowers.train.self_play import curriculum, gate, training_run

    folder = Path(str(weights.SHIPPED))
    recipes = [recipe for recipe in RECIPES if recipe.game in (games or GAME_NAMES)]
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
    run(main)

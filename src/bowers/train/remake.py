"""Make the shipped networks again: `python -m bowers.train.remake [GAME ...]`."""

from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from bowers.bots.instinct import weights
from bowers.bots.instinct.weights import TrainedFor
from bowers.core.errors import BadOptions
from bowers.core.words import listing, quoted
from bowers.system.atomic_write import replacing
from bowers.system.command_line import Scheduler, Workers, run
from bowers.system.executor import executor
from bowers.system.extras import require


class Recipe(NamedTuple):
    table: TrainedFor
    deals: int
    after: TrainedFor | None = None
    """The network that it starts from, if not an untrained one."""
    deep: bool = False


_euchre, _call_ace, _five_hundred, _bid_euchre = (
    partial(TrainedFor, game) for game in ("euchre", "call-ace", "five-hundred", "bid-euchre")
)
_SEVEN_HAND = TrainedFor("seven-hand", 7)
RECIPES = (
    Recipe(_euchre(4), 1_500_000),
    Recipe(_euchre(3), 550_000, _euchre(4)),
    Recipe(_euchre(2), 150_000, _euchre(3)),
    Recipe(_call_ace(4), 1_050_000, _euchre(4)),
    Recipe(_call_ace(5), 550_000, _call_ace(4)),
    Recipe(_call_ace(6), 500_000, _call_ace(5)),
    Recipe(_euchre(4), 750_000, _euchre(4)),
    Recipe(_euchre(6), 200_000, _euchre(4)),
    Recipe(_euchre(4), 4_450_000, _euchre(4)),
    Recipe(_five_hundred(4), 2_700_000),
    Recipe(_five_hundred(3), 1_100_000, _five_hundred(4)),
    Recipe(_five_hundred(5), 600_000, _five_hundred(4)),
    Recipe(_five_hundred(6), 550_000, _five_hundred(4)),
    Recipe(_five_hundred(4), 11_300_000, _five_hundred(4), deep=True),
    Recipe(_bid_euchre(4), 2_350_000),
    Recipe(_bid_euchre(4, packs=2), 750_000, _bid_euchre(4)),
    Recipe(_bid_euchre(6, packs=2), 800_000, _bid_euchre(4, packs=2)),
    Recipe(_SEVEN_HAND, 1_300_000),
    Recipe(TrainedFor("ecarte", 2), 250_000),
)
GAME_NAMES = tuple(dict.fromkeys(recipe.table.game for recipe in RECIPES))


def main(
    games: Annotated[list[str] | None, typer.Argument(help="All of them, unless some are named.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the shipped networks again, and replace each that passes the gate."""
    if unknown := [game for game in games or () if game not in GAME_NAMES]:
        raise BadOptions(f"There is no network for {quoted(unknown[0])}. Name {listing(GAME_NAMES, 'or')}.")
    require("torch", "train")
    from bowers.train.self_play import curriculum, gate, training_run

    folder = Path(str(weights.SHIPPED))
    recipes = [recipe for recipe in RECIPES if recipe.table.game in (games or GAME_NAMES)]
    made: dict[TrainedFor, weights.Weights] = {}
    with executor(workers, scheduler) as pool:
        for table, deals, after, deep in recipes:
            start = (made.get(after) or weights.shipped(after)) if after else None
            options = curriculum.usual_table(table)
            plan = training_run.TrainingRun(table.game, options, deals, start, every_house=True, deep=deep)
            checkpoint = training_run.checkpoint_of(folder / table.file_name)
            made[table] = training_run.train(plan, pool, checkpoint, lambda _: None)
            checkpoint.unlink()
            print(f"Trained {table.file_name} on {deals:,} deals.", flush=True)
    for table, network in made.items():
        out = folder / table.file_name
        verdict = gate.judge(network, weights.shipped(table), curriculum.usual_table(table), 1, gate.DEALS)
        if not (faults := "; ".join(verdict.faults())):
            with replacing(out) as file:
                file.write(network.to_bytes())
        print(f"{out.name}: {verdict.margin:+.3f} points a deal; {faults or 'replaced'}.", flush=True)


if __name__ == "__main__":
    run(main)

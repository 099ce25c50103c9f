"""The chance of the game that the bots go by, beside how often `instinct` wins from that score.

    python -m benchmarks.chances five-hundred --players 3 --preset classic

The scores are drawn at random from all that a game may reach. Each gap is the true one plus the noise of the
games played, so the root mean square is also given with that noise taken out.
"""

import numpy as np
import typer

from bowers.bots.expert import utility
from bowers.bots.expert.match_equity import Equity, Judge
from bowers.bots.expert.trials import equity_table
from bowers.bots.instinct import compiled, policy, weights
from bowers.bots.instinct.deep import Trunk
from bowers.bots.instinct.network import Description
from bowers.games import find_game
from bowers.kernel import deal as sim
from bowers.kernel import steps
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.jit.memory import address
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.random import Generator, shuffle
from bowers.kernel.jit.structs import packed, struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.state import Deal, Pack, Standing
from bowers.kernel.struct import assign, local
from bowers.kernel.translation import whole_deals
from bowers.train.self_play.curriculum import standings

TARGET = 0.03


@kernel
def _played(rules_, equity, net_, is_deep, start, games, seed):
    rules, net, work, trunk = struct_at(Rules, rules_, 0), address(net_), local(Description), local(Trunk)
    deal, pack, before, rng = local(Deal), local(Pack), local(Standing), local(Generator)
    assign(deal.before, struct_at(Standing, start, 0))
    judge = Judge(struct_at(Equity, equity, 0), net, work)
    rng.seed, won, foretold = seed, 0.0, utility.stakes(rules, judge, deal, 0)[0]
    for _ in range(games):
        assign(before, struct_at(Standing, start, 0))
        seat = 0
        while True:
            shuffle(pack, rules.pack_size, rng)
            sim.begin(rules, deal, pack, before)
            while deal.step != steps.DONE:
                sim.step(rules, deal, policy.decide(rules, deal, net, is_deep, work, trunk))
            if deal.winners:
                break
            seat = (seat - sim.pass_deal(rules, deal, before)) % rules.players
        won += utility.share_of_the_win(rules, deal, seat)
    return foretold, won / games


def foretold_and_won(game, options, scores, games, seed=5):
    """For the eldest, whose score comes first."""
    table, network, start = (
        whole_deals(game, options),
        weights.shipped(weights.trained_for(game, options)),
        Standing(),
    )
    start.number, start.scores[: len(scores)] = 1, scores
    net, equity = compiled.rows_of(network), equity_table(table, network)
    return _played(packed_rules(table), equity, net, network.is_deep, packed(start), games, seed)


def main(
    game: str, players: int | None = None, preset: str | None = None, scores: int = 60, games: int = 4000
) -> None:
    found = find_game(game)
    options = found.configure(players, preset, {})
    rules, gaps, noise = whole_deals(found, options).rules, [], []
    for seed, row in enumerate(standings(rules, scores, np.random.default_rng(7))["scores"].tolist()):
        foretold, won = foretold_and_won(found, options, row, games, seed << 40)
        gaps.append((abs(foretold - won), row[: rules.sides], foretold, won))
        noise.append(won * (1 - won) / games)
    for _, row, foretold, won in sorted(gaps, reverse=True)[:3]:
        print(f"At {row} it says {foretold:.1%}, and {won:.1%} are won.")
    sizes = np.array([gap[0] for gap in gaps])
    typical = np.sqrt(max(np.mean(sizes**2) - np.mean(noise), 0))
    print(f"{(sizes <= TARGET).sum()} of {scores} within {TARGET:.0%}; root mean square {typical:.1%}.")
    raise typer.Exit(int(sizes.max() > TARGET))


if __name__ == "__main__":
    typer.run(main)

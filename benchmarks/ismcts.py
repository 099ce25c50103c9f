"""`expert` against OpenSpiel's ISMCTS, at OpenSpiel's euchre: `python -m benchmarks.ismcts --deals 1000`.

Each deal is played twice, with the sides exchanged. OpenSpiel keeps the game and the score; our engine
follows it to give `expert` its views, and the two scores must agree.
"""

import statistics
from random import Random
from typing import Annotated

import pyspiel
import tomli_w
import typer

import bowers

GAME = pyspiel.load_game("euchre")
CARDS = [rank + suit for rank in "9TJQKA" for suit in "CDHS"]
PASS, SUITS, ALONE, WITH_PARTNER = 24, dict(zip("CDHS", range(25, 29), strict=True)), 29, 30


def deal(seed):
    rng, theirs, hands = Random(seed), GAME.new_initial_state(), [[], [], [], []]
    dealer, pack = rng.randrange(4), rng.sample(range(24), 24)
    for action in [dealer, *pack[:21]]:
        theirs.apply_action(action)
    for card, holder in enumerate(theirs.card_holder()):
        if holder is not None:
            hands[holder].append(CARDS[card])
    record = {"game": "euchre", "preset": "modern", "options": {"deals": 1, "bury_upcard": False}}
    record["deal"] = [{"dealer": dealer, "hands": hands, "stock": [CARDS[card] for card in pack[20:]]}]
    return theirs, bowers.loads(tomli_w.dumps(record))


def play(seed, side, bot, rival):
    """The points of `bot`'s side less the other's."""
    theirs, ours = deal(seed)

    def act(as_action):
        """Make the next move in OpenSpiel's game. Returns the action, and the move if it was our bot's."""
        seat = theirs.current_player()
        move = bot.choose(ours.view(seat)) if seat % 2 == side else None
        action = as_action(move) if move else rival.step(theirs)
        theirs.apply_action(action)
        return action, move

    proposed = ours.view(None).table.proposed_suit
    while True:
        action, move = act(
            lambda move: PASS if move == "pass" else SUITS[move.words[0] if move.verb == "make" else proposed]
        )
        if action != PASS:
            break
        ours = ours.play("pass")

    # OpenSpiel's maker says whether he is alone after the dealer's discard; ours says it with the bid.
    ordered, discard = ours.view(None).phase == "order", None
    before, bid = ours, "order" if ordered else f"make {'CDHS'[action - 25]}"
    if ordered:
        ours = before.play(bid)
        discard = CARDS[act(lambda move: CARDS.index(move.card))[0]]
    declared = (ALONE if "alone" in move.words else WITH_PARTNER) if move else rival.step(theirs)
    theirs.apply_action(declared)
    ours = before.play(f"{bid} alone" if declared == ALONE else bid)
    if ours.view(None).phase == "discard":
        ours = ours.play(f"discard {discard}")

    while not theirs.is_terminal():
        assert theirs.current_player() == ours.turn
        ours = ours.play(CARDS[act(CARDS.index)[0]])
    assert theirs.returns()[side] == ours.scores[side] - ours.scores[1 - side]
    return theirs.returns()[side]


def main(
    bot: str = "expert",
    deals: int = 1000,
    seed: int = 1,
    simulations: int = 1000,
    exploration: Annotated[float, typer.Option(help="ISMCTS's UCT constant.")] = 3.0,
):
    player, points = bowers.bot(bot, seed=seed), []
    rival = pyspiel.ISMCTSBot(
        seed, pyspiel.RandomRolloutEvaluator(1, seed), exploration, simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )  # fmt: skip
    for number in range(1, deals + 1):
        points.append(statistics.mean(play(f"{seed}/{number}", side, player, rival) for side in (0, 1)))
        if number > 1 and (number % 100 == 0 or number == deals):
            mean, reach = statistics.mean(points), 1.96 * statistics.stdev(points) / number**0.5
            print(
                f"{number} deals: {mean:+.3f} points a deal ({mean - reach:+.3f} to {mean + reach:+.3f})",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)

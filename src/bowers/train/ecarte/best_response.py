"""Training a player against one fixed opponent, which measures how far that opponent can be exploited."""

from bowers.bots.ecarte.strategy import Floats, Strategy
from bowers.core.shuffle import Seed
from bowers.system.executor import Mapper
from bowers.system.seeds import derive_seed
from bowers.train.ecarte.trainer import Trainer
from bowers.train.ecarte.training import rounds_of

_HEAD_START = 300
"""A response that begins from the strategy trusts each weight as if it had tried it so often."""


class BestResponse:
    """It plays the cards as `strategy` does, and learns only the exchanges."""

    def __init__(self, strategy: Strategy, seed: Seed, effort: float, mapper: Mapper) -> None:
        self._strategy, self._seed, self._mapper = strategy, seed, mapper
        self._rounds, self._round_deals = rounds_of(20, 1_000_000, effort)
        self.deals = self._rounds * self._round_deals

    def to(self, opponent: Floats, head_start: bool = False) -> Floats:
        trainer = Trainer()
        trainer.suits, trainer.sorts = self._strategy.suits, self._strategy.sorts
        if head_start:
            trainer.weights[:], trainer.visits[:] = self._strategy.weights, _HEAD_START
        for number in range(self._rounds):
            seed = derive_seed("study", self._seed, f"reply {number}")
            trainer.reply(opponent, self._mapper, seed, number + self._rounds * head_start, self._round_deals)
        weights: Floats = trainer.weights
        return weights

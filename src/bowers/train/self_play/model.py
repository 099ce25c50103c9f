"""The network in floats, for PyTorch. `bots.instinct.network` and `deep` are the same in integers."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag, relu

from bowers.bots.instinct import inputs
from bowers.bots.instinct.deep import HEAD_SHIFT, UNITS
from bowers.bots.instinct.feature import Feature
from bowers.bots.instinct.inputs import CONTEXT_ROWS, LAYERS, MOVE_SPAN, SLOTS, SMALL_ROWS, TRUNK_SPAN
from bowers.bots.instinct.network import ADVANTAGE, CALLING, MADE, POINTS, RACE, SCALE
from bowers.kernel.rows import WIDE, WIDTH
from bowers.kernel.seats import MOST_SEATS
from bowers.train.self_play.examples import Examples

# What the points and the chance of the contract count for beside the advantages, at a call and elsewhere.
_AT_A_CALL, _ELSEWHERE = 0.1, 0.03
_FOR_MADE = 2
_IN_THE_DEEP_PART = 4
"""It has room for both, and learns to value a hand sooner from them than from the advantages."""
_FOR_CLOSE_CHOICES, _CLOSE = 100, 0.03
"""Gaps between moves that are about so near the best count this much more, since they decide the play."""
_MIDDLING_WAY = 8
"""To the game, in bands."""


class Losses(NamedTuple):
    """Each is a sum over the batch, so that a row which is seldom used takes only small steps."""

    small: Tensor
    deep: Tensor
    race: Tensor


def _rows(stored: Tensor, feature: Feature) -> Tensor:
    return stored[feature.first : feature.first + feature.size]


def _padded(indices: NDArray[np.intp]) -> NDArray[np.intp]:
    """To one of a few lengths, since the processor's matrix code is compiled anew for each."""
    return np.pad(indices, (0, -len(indices) % 256))


def untrained_small(generator: torch.Generator) -> Tensor:
    """Most rows begin at zero, so that one which is seldom used says little."""
    rows = torch.zeros(SMALL_ROWS, WIDTH)
    _rows(rows, inputs.HEAD).normal_(0, 0.15, generator=generator)
    # One row of each of these is in every description of its kind, so they serve as the biases.
    for feature in (inputs.TO_PLAY, inputs.TO_SPEAK, inputs.PREPARING):
        _rows(rows, feature)[:] = torch.normal(0.02, 0.1, (WIDTH,), generator=generator)
    rows[inputs.HEAD(RACE, ADVANTAGE)] = 0
    return rows


def begin_chances(rows: Tensor, generator: torch.Generator) -> None:
    """Each unit turns on at its own scores and places. Were all on or off, each input would only add."""
    rows[inputs.HEAD(RACE, ADVANTAGE)].normal_(0, 0.2, generator=generator)
    places = _rows(rows, inputs.OWN_PLACE).view(MOST_SEATS, MOST_SEATS, WIDTH)
    places[:] = torch.normal(0, 0.2, (MOST_SEATS, 1, WIDTH), generator=generator)
    ramp = torch.arange(1, inputs.BANDS + 1).log()[:, None] - np.log(_MIDDLING_WAY)
    for feature in (inputs.OWN_TO_GO, inputs.RIVAL_TO_GO):
        _rows(rows, feature)[:] = ramp * torch.normal(0, 0.2, (WIDTH,), generator=generator)


def untrained_deep(generator: torch.Generator) -> Tensor:
    """Its heads are zero, so it begins by correcting nothing."""
    rows = torch.zeros(inputs.ROWS, WIDTH)
    rows[SMALL_ROWS:CONTEXT_ROWS].normal_(0, 0.04, generator=generator)
    for feature, deviation in ((inputs.LAYER, 0.04), (inputs.PROJECTION, 0.06), (inputs.FROM_SMALL, 0.06)):
        _rows(rows, feature).normal_(0, deviation, generator=generator)
    return rows[SMALL_ROWS:]


class Model(nn.Module):
    def __init__(self, rows: Tensor) -> None:
        """From rows in the order of `inputs`, with or without the deep part."""
        super().__init__()
        self.is_deep = len(rows) > SMALL_ROWS
        self.heads = nn.Parameter(_rows(rows, inputs.HEAD).clone())
        self.small = nn.Parameter(rows[:SMALL_ROWS].clone())
        if self.is_deep:
            self.context = nn.Parameter(rows[SMALL_ROWS:CONTEXT_ROWS].reshape(-1, UNITS).clone())
            self.layers = nn.Parameter(_rows(rows, inputs.LAYER).reshape(2, LAYERS, UNITS, UNITS).clone())
            self.projections = nn.Parameter(
                _rows(rows, inputs.PROJECTION).reshape(2, SLOTS, UNITS, WIDE).clone()
            )
            self.from_small = nn.Parameter(_rows(rows, inputs.FROM_SMALL).reshape(2, WIDE, WIDE).clone())
            self.own = nn.Parameter(_rows(rows, inputs.WHICH_MOVE).reshape(-1, WIDE).clone())
            self.deep_heads = nn.Parameter(_rows(rows, inputs.DEEP_HEAD).reshape(-1, WIDE).clone())

    def rows(self) -> NDArray[np.int16]:
        """Rounded, in the order of `inputs`."""
        parts = [self.heads, self.small[len(self.heads) :]]
        if self.is_deep:
            parts += [self.context, self.layers, self.projections, self.from_small, self.own, self.deep_heads]
        joined = torch.cat([part.detach().reshape(-1) for part in parts])
        return (joined * SCALE).round().to(torch.int16).cpu().numpy()

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self.heads.device)

    def outputs(self, examples: Examples) -> tuple[Tensor, Tensor]:
        """For each move tried: the small part's three outputs, and the whole network's."""
        tried, kinds = examples.tried, examples.decisions["kind"]
        kind = self._tensor(kinds[tried["decision"]]).long()
        sums = embedding_bag(
            self._tensor(examples.rows), self.small, self._tensor(tried["first_row"]), mode="sum"
        )
        every_move = torch.arange(len(tried), device=kind.device)
        small = (relu(sums) @ self.heads.T).view(len(tried), -1, 3)[every_move, kind]
        if not self.is_deep:
            return small, small
        hidden = self._deep_hidden(examples, sums.detach())
        corrections = (hidden @ self.deep_heads.T).view(len(tried), -1, 3)[
            every_move, kind.clamp(max=RACE - 1)
        ]
        return small, small.detach() + corrections / 2**HEAD_SHIFT

    def _deep_hidden(self, examples: Examples, sums: Tensor) -> Tensor:
        tried, decisions = examples.tried, examples.decisions
        entries = (self._tensor(examples.context) - SMALL_ROWS) // TRUNK_SPAN
        embedded = embedding_bag(entries, self.context, self._tensor(decisions["first_row"]), mode="sum")
        own_rows = np.maximum(tried["own_row"] - inputs.WHICH_MOVE.first, 0) // MOVE_SPAN
        hidden = nn.functional.embedding(self._tensor(own_rows), self.own)
        both_signs = torch.cat([relu(sums), relu(-sums)], 1)
        kinds = decisions["kind"]
        for in_play, chosen in enumerate(((kinds >= CALLING) & (kinds < RACE), kinds < CALLING)):
            trunk = embedded.index_select(0, self._tensor(_padded(np.flatnonzero(chosen))))
            for layer in self.layers[in_play]:
                trunk = torch.addmm(trunk, relu(trunk), layer)
            projected = relu(trunk) @ self.projections[in_play].transpose(0, 1).reshape(UNITS, SLOTS * WIDE)
            moves = np.flatnonzero(chosen[tried["decision"]])
            places = (np.cumsum(chosen) - 1)[tried["decision"][moves]] * SLOTS + tried["slot"][moves]
            from_trunk, these = (
                projected.view(-1, WIDE).index_select(0, self._tensor(places)),
                self._tensor(moves),
            )
            from_small = both_signs.index_select(0, self._tensor(_padded(moves))) @ self.from_small[in_play]
            hidden = hidden.index_add(0, these, from_trunk + from_small[: len(moves)])
        return relu(hidden)

    def losses(self, examples: Examples) -> Losses:
        tried, (small, whole) = examples.tried, self.outputs(examples)
        kind, decision = examples.decisions["kind"][tried["decision"]], self._tensor(tried["decision"]).long()
        aside = np.where(kind == CALLING, _AT_A_CALL, _ELSEWHERE) * (kind != RACE)
        shares = 1 / np.bincount(tried["decision"])[tried["decision"]]
        columns = [tried["worth"], tried["points"], tried["made"], kind != RACE, aside, shares]
        columns.append(examples.decisions["weight"][tried["decision"]])
        worth, points, made, is_move, beside, share, weight = self._tensor(np.array(columns, np.float32))

        def totals(values: Tensor) -> Tensor:
            """For each move, the sum over its decision."""
            sums = values.new_zeros(len(examples.decisions)).index_add(0, decision, values)
            return sums.index_select(0, decision)

        def spread(errors: Tensor, shares: Tensor) -> Tensor:
            """Only the differences between moves are fitted, which takes out the luck of the deal."""
            return shares * (errors - totals(errors * shares)) ** 2 / 2

        def loss(outputs: Tensor, beside: Tensor) -> Tensor:
            advantages = outputs[:, ADVANTAGE].detach()
            best = torch.zeros_like(advantages).scatter_reduce(
                0, decision, advantages, "amax", include_self=False
            )
            odds = ((advantages - best[decision]) / _CLOSE).exp()
            errors = outputs[:, ADVANTAGE] - worth
            misfit = spread(errors, share) / share + _FOR_CLOSE_CHOICES * spread(errors, odds / totals(odds))
            for_advantage = is_move * weight * misfit
            for_points = (outputs[:, POINTS] - points) ** 2 / 2
            for_made = binary_cross_entropy_with_logits(outputs[:, MADE], relu(made), reduction="none")
            total: Tensor = (for_advantage + beside * (for_points + _FOR_MADE * for_made * (made >= 0))).sum()
            return total

        logits = small[:, ADVANTAGE] * (1 - is_move)
        race = ((1 - is_move) * worth * (totals(logits.clamp(max=30).exp()).log() - logits)).sum()
        return Losses(
            loss(small, beside),
            loss(whole, _IN_THE_DEEP_PART * beside) if self.is_deep else race.new_zeros(()),
            race,
        )

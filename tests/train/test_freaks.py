import numpy as np
import pytest

from bowers.bots.instinct.weights import TrainedFor
from bowers.games import GAMES
from bowers.kernel.jit.decorators import kernel
from bowers.kernel.jit.portable import packed_rules
from bowers.kernel.jit.random import Generator, shuffle
from bowers.kernel.jit.structs import struct_at
from bowers.kernel.rules import Rules
from bowers.kernel.state import Pack
from bowers.kernel.struct import local
from bowers.kernel.translation import whole_deals
from bowers.train.self_play import freaks
from bowers.train.self_play.curriculum import usual_table


@kernel
def _stacked(rules_, packs, seats):
    rules, pack, rng = struct_at(Rules, rules_, 0), local(Pack), local(Generator)
    rng.seed = 1
    for number in range(len(packs)):
        shuffle(pack, rules.pack_size, rng)
        seats[number] = freaks.stack(rules, pack, rng)
        for place in range(rules.pack_size):
            packs[number, place] = pack.cards[place]


@pytest.mark.compiles
def test_a_stacked_pack_is_still_a_whole_pack_and_one_hand_has_more_than_its_share():
    table = whole_deals(GAMES["euchre"], usual_table(TrainedFor("euchre", 4)))
    packs, seats = np.zeros((400, table.rules.pack_size), np.int64), np.zeros(400, np.int64)
    _stacked(packed_rules(table), packs, seats)
    assert len({tuple(sorted(pack)) for pack in packs}) == 1
    assert len(set(packs[0])) == 24
    assert set(seats) >= {0, 1, 2, 3}

    def most_trumps(pack, seat):
        hand, suits = pack[5 * seat :][:5].tolist(), table.rules.denominations[:4]
        return max(sum(each.layout.trumps >> each.from_plain[card] & 1 for card in hand) for each in suits)

    stacked = [(pack, seat) for pack, seat in zip(packs, seats, strict=True) if seat in range(4)]
    gaps = [most_trumps(pack, seat) - most_trumps(pack, (seat + 1) % 4) for pack, seat in stacked]
    assert np.mean(gaps) > 0.4  # fair hands would give 0, give or take 0.05

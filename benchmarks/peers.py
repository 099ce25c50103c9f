"""Putting our positions to other programs: the DDS bridge solver, and OpenSpiel's euchre."""

from random import Random

import bowers
from bowers.core.state import unpack


def first_leads(game, count, seed):
    """Four-hand deals in a trump suit, nobody alone, at the first lead."""
    rng, states = Random(seed), []
    while len(states) < count:
        state = bowers.new(
            game, 4, "modern" if game == "euchre" else "classic", seed=rng.getrandbits(60), deals=1
        )
        maker = rng.randrange(4)
        bid = "order" if game == "euchre" else f"bid 6{rng.choice('SHDC')}"
        while (phase := state.view(None).phase) != "play":
            state = state.play(
                rng.choice(state.legal) if phase == "discard" else bid if state.turn == maker else "pass"
            )
        states.append(state)
    return states


def _as_bridge(state):
    """Each card in play as a bridge card: renumbered by rank, with spades for trumps."""
    ranking = unpack(state)[1].table.ranking
    held = {card for hand in state.hands for card in hand}
    return {
        card: (suit, rank)
        for suit, cards in zip("SHDC", ranking.suits.values(), strict=True)
        for rank, card in zip("AKQJT98765432", [card for card in cards if card in held], strict=False)
    }


def dds_deal(state):
    from endplay.types import Deal, Denom, Player

    cards = _as_bridge(state)
    hands = [
        ".".join("".join(cards[c][1] for c in hand if cards[c][0] == s) for s in "SHDC")
        for hand in state.hands
    ]
    deal = Deal("N:" + " ".join(hands))
    deal.trump, deal.first = Denom.spades, Player(state.turn)
    return deal


def dds_tricks(state, deal):
    """DDS's answer in the form that `bowers.solve` gives."""
    from endplay.dds import solve_board

    ours = {card: name for name, card in _as_bridge(state).items()}
    making, size = state.turn in unpack(state)[1].table.makers, len(state.hands[0])
    return {
        ours["SHDC"[card.suit], card.rank.abbr]: tricks if making else size - tricks
        for card, tricks in solve_board(deal)
    }

"""From the reference's deals to the compiled one."""

from typing import NamedTuple

from bowers.core.game import Game
from bowers.core.holdings import Holdings
from bowers.core.moves import Move
from bowers.kernel import deal as sim
from bowers.kernel import layout as at
from bowers.kernel.jit.portable_bits import index
from bowers.kernel.rules import RuleTables, plays_whole_deals, rules_for_play, rules_of
from bowers.tricks.table import TrickTable


class Replay(NamedTuple):
    """A deal so far, with every card known."""

    rules: RuleTables
    dealer: int
    pack: list[int]
    moves: list[int]
    turns: list[tuple[int, int]]
    """The seat and the step of each move."""
    deal: list[int]
    """As it stands after them."""

    def legal(self) -> dict[Move, int]:
        """Each legal move, with its number."""
        step, moves = self.deal[at.STEP], sim.legal(self.rules.words, self.deal)
        return {self.rules.move(step, number, self.dealer): number for number in members(moves)}

    def play(self, move: Move) -> None:
        numbers = self.rules.numbers(self.deal[at.STEP], move, self.dealer)
        (number,) = members(numbers & sim.legal(self.rules.words, self.deal))
        self.moves.append(number)
        self.turns.append((self.deal[at.TURN], self.deal[at.STEP]))
        sim.step(self.rules.words, self.deal, number)


def members(word: int) -> list[int]:
    found = []
    while word:
        found.append(index(word))
        word &= word - 1
    return found


def replay(game: Game, table: TrickTable, cards: Holdings) -> Replay:
    """Where the game's opening is not compiled, the play must have begun, and it starts at the first lead."""
    seats, moves = table.round_from(table.eldest), cards.moves
    if plays_whole_deals(game):
        rules = rules_of(game, table.options)
        pack = [*(card for seat in seats for card in cards.layout.hands[seat]), *cards.layout.stock]
    else:
        rules, plays = rules_for_play(game, table), table.plays
        hands = [[*cards.places[seat], *(card for by, card in plays if by == seat)] for seat in seats]
        pack = [card for hand in hands for card in hand]
        pack += [card for card in rules.number if card not in pack]
        moves = tuple(move for move in moves if move.verb == "play")
    deal = [0] * at.DEAL_SIZE
    deal[at.BEFORE : at.BEFORE + len(seats)] = [table.scores_before[seat] for seat in seats]
    deal[at.NUMBER] = table.counted
    replayed = Replay(rules, table.dealer, [rules.number[card] for card in pack], [], [], deal)
    sim.begin(rules.words, deal, replayed.pack)
    for move in moves:
        replayed.play(move)
    return replayed

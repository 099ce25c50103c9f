"""Écarté by the book, which here means the jeux de règle."""

from bowers.bots.base import Choice
from bowers.bots.book.counting import CardCount
from bowers.bots.book.hands import depths, plain_depths
from bowers.core.cards import Card, Hand
from bowers.core.moves import Move
from bowers.core.view import View
from bowers.games.ecarte import ACCEPT, DRAW, PROPOSE, REFUSE, STAND, Ecarte
from bowers.tricks.ranking import Ranking

# Depths from the top of a suit, so that the list holds with aces high too.
KING, QUEEN, JACK = range(3)


def jeu_de_regle(hand: Hand, ranking: Ranking) -> str | None:
    """The first of the article's hands to stand or refuse on that this one is."""
    trumps = depths(hand, ranking)[ranking.trump]
    suits = sorted(filter(None, plain_depths(hand, ranking)), key=lambda held: (-len(held), held))
    every = [*trumps, *(depth for held in suits for depth in held)]
    shape, longest = [len(held) for held in suits], suits[0] if suits else []
    match len(trumps):
        case 3 | 4 | 5:
            return "three trumps or more"
        case 2 if shape == [3]:
            return "two trumps and three cards of one suit"
        case 2 if shape == [2, 1] and longest[0] <= QUEEN:
            return "two trumps and two cards of a suit, one as high as the queen"
        case 2 if shape == [2, 1] and suits[1] == [KING]:
            return "two trumps, two cards of a suit and the king of another"
        case 2 if shape == [1, 1, 1] and longest == [KING] and suits[1][0] <= JACK:
            return "two trumps and three suits, as high as a king and a jack"
        case 1 if longest[:3] == [KING, QUEEN, JACK]:
            return "one trump and the three best cards of a suit"
        case 1 if shape == [4] and longest[0] == KING:
            return "one trump and four cards of a suit, headed by the king"
        case 1 if shape[0] >= 3 and every.count(QUEEN) >= 2:
            return "one trump, three cards of a suit and two queens"
        case 0 if sum(depth <= JACK for depth in every) >= 4:
            return "four court cards"
        case 0 if every.count(QUEEN) >= 3:
            return "three queens"
    return None


def decide(view: View) -> Choice:
    table = view.table
    assert isinstance(table, Ecarte)
    if view.phase in ("propose", "answer"):
        play, change = (STAND, PROPOSE) if view.phase == "propose" else (REFUSE, ACCEPT)
        if jeu := jeu_de_regle(view.hand, table.ranking):
            return Choice(play, f"I hold {jeu}, one of the jeux de règle.")
        return Choice(change, "My hand is not one of the jeux de règle.")
    if view.phase == "exchange":
        return _choose_exchange(view, table)
    card, why = _choose_card(CardCount(view))
    return Choice(Move(card), why)


def _choose_exchange(view: View, table: Ecarte) -> Choice:
    ranking, held = table.ranking, depths(view.hand, table.ranking)

    def worth(card: Card) -> tuple[bool, bool, int]:
        suit = ranking.suit_of[card]
        depth = ranking.suits[suit].index(card)
        return suit == ranking.trump, held[suit].index(depth) == depth, -depth

    card = min(view.hand, key=worth)
    if DRAW in view.legal and any(worth(card)[:2]):
        return Choice(DRAW, "What is left is trumps and the best of their suits.")
    return Choice(Move(f"discard {card}"), "It is my least useful card.")


def _choose_card(count: CardCount) -> tuple[Card, str]:
    table = count.table
    if table.trick:
        # Not `legal`, which would let in revokes where they are allowed.
        cards = count.ranking.playable(count.hand, table.led, table.winning[1])
        if count.ranking.beats(cards[0], table.winning[1]):
            return count.cheapest(cards), "It is the cheapest card that wins."
        return count.least_useful(cards), "I cannot win the trick, so I throw the card I need least."
    trumps = count.held(count.trump)
    plain = [card for card in count.hand if card not in trumps]
    losers = sum(count.above(card) > 0 for card in plain)
    if not plain or len(trumps) >= 3 or (trumps and not count.above(trumps[0]) and not losers):
        return trumps[0], "I am strong enough to draw trumps."
    # He must trump a suit he lacks, so a long suit wears his trumps out.
    card = max(
        plain, key=lambda card: (len(count.held(count.suit_of[card])), -count.above(card), count.height[card])
    )
    return card, "I lead the top of my longest plain suit, to force his trumps."

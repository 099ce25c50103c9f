"""`book`: a decent club player, who goes by rules of thumb and can say which one he used."""

from bowers.bots.base import Choice, RandomBot
from bowers.bots.book import bid_euchre, call_ace, ecarte, euchre, eureka, five_hundred, seven_hand
from bowers.bots.book.counting import CardCount
from bowers.bots.book.play import choose_card
from bowers.core.table import Kind
from bowers.core.view import View

_GAMES = {
    "euchre": euchre.decide,
    "bid-euchre": bid_euchre.decide,
    "seven-hand": seven_hand.decide,
    "call-ace": call_ace.decide,
    "five-hundred": five_hundred.decide,
    "ecarte": ecarte.decide,
    "eureka": eureka.decide,
}


class BookBot(RandomBot):
    """In a game that the book does not cover, it plays cards as in any other, and the rest at random."""

    def decide(self, view: View) -> Choice:
        if view.game in _GAMES:
            return _GAMES[view.game](view)
        return choose_card(CardCount(view)) if view.kind is Kind.PLAY else super().decide(view)

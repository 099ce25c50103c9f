"""Finding a place for every card of a euchre deal from a partial account of it."""

from collections.abc import Collection, Sequence

from bowers.core.cards import Card
from bowers.core.determinize import fit
from bowers.core.errors import IllegalMove
from bowers.core.events import STOCK
from bowers.games.euchre import Euchre
from bowers.games.euchre_house import NINES_AND_TENS
from bowers.records.rebuilding.account import SEATS, Account, PlayedTricks

# Where cards lie at the first lead, besides the four hands and the stock.
DISCARD, ROOM, UNDER = -2, -3, -4
GIFT = -5
"""Partner's best, which by then is with the maker or in his discard."""
_NO_DEAL = "No deal of the cards agrees with the hands, exchanges and tricks given."


class CardPlacement:
    """Where each card lay at the first lead."""

    def __init__(self, account: Account, table: Euchre, played: PlayedTricks, pack: Sequence[Card]) -> None:
        self.account, self.table, self.played = account, table, played
        self.giver = table.out[0] if table.alone and table.options.partners_best else None
        self.piles = {
            pile: seat
            for pile, seat in (
                (DISCARD, table.dealer if table.taken_up else None),
                (ROOM, None if self.giver is None else table.maker),
                (UNDER, account.went_under),
            )
            if seat is not None
        }
        """Each pile of discards, and whose it is."""
        self.owner = self._owners()
        loose = [card for card in pack if card != account.turn_up or table.taken_up]
        self.fixed = self._fixed()
        ranking = table.ranking_for(table.trump or table.proposed_suit)
        # The best unseen cards go to the player on lead, since he is the one who may have claimed.
        loose.sort(
            key=lambda c: (
                c not in self.fixed,
                c not in self.owner,
                ranking.suit_of[c] != ranking.trump,
                -ranking.height[c],
            )
        )
        self.at = self._fitted(loose)
        self.best = {} if self.giver is None else {self.giver: self.at[GIFT][0]}

    def _fitted(self, loose: list[Card]) -> dict[int, list[Card]]:
        count = dict.fromkeys(SEATS, 5) | {pile: 3 if pile == UNDER else 1 for pile in self.piles}
        count[STOCK] = len(loose) - sum(count.values()) + (self.giver is not None)
        places = {card: self._places(card) for card in loose}
        if self.giver is None:
            found = fit(places, count)
        else:
            count[self.giver] = 4
            found = self._with_gift(places, count, self.giver ^ 2)
            if found is None and self.table.options.best_first:
                found = self._with_gift(places, count, ROOM)
        if found is None:
            raise IllegalMove(self._renege() or _NO_DEAL)
        return found

    def _with_gift(
        self, places: dict[Card, list[int]], count: dict[int, int], home: int
    ) -> dict[int, list[Card]] | None:
        """A fit in which just one card of the place `home` has come from the giver."""
        told = self.account.partners_best

        def either(card: Card, place: int) -> list[int]:
            if place not in (self.table.maker, ROOM):
                return [place] * (card != told)
            own = card != told and self.owner.get(card) != self.giver
            gift = card == told or (not told and self.owner.get(card, self.giver) == self.giver)
            return [place] * own + [GIFT] * (gift and place == home)

        split = {card: [p for place in where for p in either(card, place)] for card, where in places.items()}
        found = fit(split, count | {home: count[home] - 1, GIFT: 1})
        return found and found | {home: found[home] + found[GIFT]}

    def _renege(self) -> str:
        for card, seat in self.owner.items():
            if card in self.played.lacks[seat] and card not in self.fixed and not self._places(card):
                return f"Seat {seat} fails to follow suit, though he holds {card}."
        return ""

    def _owners(self) -> dict[Card, int]:
        """The seat that each card is known to have been with before the dealer's discard."""
        account, owner = self.account, {}
        held = [(card, seat) for seat in SEATS for card in account.hands[seat]]
        for card, seat in held:
            # Some files show the dealer's hand as it is after he has taken the card up.
            if card in owner or (
                card == account.turn_up and not (self.table.taken_up and seat == account.dealer)
            ):
                raise IllegalMove(f"{card} is dealt twice.")
            owner[card] = seat
        if account.went_under is not None:
            owner |= dict.fromkeys(account.taken_from_under, account.went_under)
        return owner | ({account.turn_up: account.dealer} if self.table.taken_up else {})

    def _fixed(self) -> dict[Card, int]:
        account = self.account
        said: dict[int, Sequence[Card | None]] = {
            DISCARD: [account.discard],
            ROOM: [account.made_room],
            UNDER: account.laid_under,
        }
        fixed = {card: pile for pile in self.piles for card in said[pile] if card}
        for card, pile in fixed.items():
            holders = {self.piles[pile], self.giver if pile == ROOM else None}
            if card in self.owner and self.owner[card] not in holders:
                raise IllegalMove(f"Seat {self.piles[pile]} lays away {card}, which he does not hold.")
        fixed = {card: STOCK for card in account.undealt if card not in self.owner} | fixed
        gift = account.partners_best
        if self.giver is not None and gift and self.owner.get(gift, self.giver) != self.giver:
            raise IllegalMove(f"Seat {self.giver} gives {gift}, which he does not hold.")
        for card, seat in self.played.by.items():
            if card == account.turn_up and not self.table.taken_up:
                raise IllegalMove(f"{card} is played, but the dealer did not take it up.")
            passed = (
                self.owner.get(card) == self.giver and seat == self.table.maker and self.giver is not None
            )
            if fixed.get(card, seat) != seat or (self.owner.get(card, seat) != seat and not passed):
                raise IllegalMove(f"Seat {seat} plays {card}, which he does not hold.")
            fixed[card] = seat
        return fixed

    def _places(self, card: Card) -> list[int]:
        if card in self.fixed:
            return [self.fixed[card]]
        if card in self.owner:
            seat = self.owner[card]
            places = [seat, *(pile for pile, whose in self.piles.items() if whose == seat)]
            places += [seat ^ 2, ROOM] if seat == self.giver else []
        else:
            leader, *others = self.table.round_from(self.table.turn)
            places = [leader, STOCK, *others, *self.piles]
        # Going under comes first, so it cannot use a card that was picked up.
        low = card in NINES_AND_TENS and card not in (self.account.turn_up, *self.account.taken_from_under)
        return [p for p in places if (card not in self.played.lacks[p] if p >= 0 else p != UNDER or low)]

    def guessed_with(self, piles: Collection[int | None]) -> set[Card]:
        """The cards whose place is a guess, when the deal has gone far enough to make these piles."""
        known = {*self.fixed, *self.owner, self.account.partners_best}
        guessed = {card for cards in self.at.values() for card in cards if card not in known}
        for pile, seat in self.piles.items():
            # If the file does not say which cards he laid away, his unplayed ones might have been.
            unplayed = [card for card in self.at[seat] if card not in self.played.by]
            if pile in piles and unplayed and not self.fixed.keys() >= set(self.at[pile]):
                guessed |= {*unplayed, *self.at[pile]}
        returned = self.at.get(ROOM, ())
        for giver, card in self.best.items():
            proved = self.owner.get(card) == giver and card in self.played.by
            if GIFT in piles and card != self.account.partners_best and not proved and card not in returned:
                guessed.add(card)
        return guessed

    def is_unsure(self, pile: int, guessed: set[Card]) -> bool:
        """Whether the move that makes a pile, or the gift, is a guess."""
        gift = list(self.best.values())
        if pile == GIFT:
            return not self.account.partners_best and (gift[0] in guessed or gift[0] not in self.played.by)
        if pile == ROOM and self.at[ROOM] == gift:
            return not self.account.made_room  # He may not have asked for a card at all.
        return not guessed.isdisjoint(self.at[pile])

    def as_dealt(self) -> tuple[list[list[Card]], list[Card]]:
        """The hands before any exchange, and the stock under the turn-up."""
        hands = [list(self.at[seat]) for seat in SEATS]
        for pile, seat in self.piles.items():
            hands[seat] += self.at[pile]
        for giver, card in self.best.items():
            hands[(giver + 2) % 4].remove(card)
            hands[giver].append(card)
        gone = {self.account.turn_up, *self.account.taken_from_under}
        stock = self.account.taken_from_under + self.at[STOCK]
        return [[card for card in hand if card not in gone] for hand in hands], stock

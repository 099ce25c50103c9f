"""A check for each kind of fact, which reads its words and holds them against a deal.

Nothing here uses the coach's own counting. It reads every hand, follows the log, and asks the engine.
"""

import re
from collections import Counter
from functools import cached_property
from random import Random

from bowers.bots.conventions import Shows, calls
from bowers.coach.reasons.facts import calls as bids
from bowers.coach.reasons.facts import cards, misere, odds, preparing, trick
from bowers.core.cards import SAME_COLOUR, SUIT_NAMES, without

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBERS += "thirteen fourteen fifteen sixteen seventeen eighteen".split()  # noqa: SIM905
RANKS = dict(zip(("ace", "king", "queen", "jack", *NUMBERS[13:1:-1]), "AKQJRWET98765432", strict=True))
SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
PARTS = {
    "CARD": r"(joker|(?:right|left) bower|\w+ of (?:spades|hearts|diamonds|clubs))",
    "WHO": r"(partner|(?:your|a) fellow defender|one of your (?:side|partners)|the maker|the bidder"
    r"|another player"
    r"|(?:your|an) (?:opponent|adversary)|the (?:opponent|adversary|player) on your (?:left|right))",
    "NUMBER": f"({'|'.join(NUMBERS)}|none)",
    "NOUN": r"(trump|spade|heart|diamond|club)s?",
    "HIGH": r"(?:high|low)",
    "SUIT": r"((?:low )?no-trumps|trumps|spades|hearts|diamonds|clubs)",
    "BID": r"((?:open )?misère"
    rf"|(?:(?:{'|'.join(NUMBERS[1:])}|twenty) (?:in )?)?"
    r"(?:low )?(?:no-trumps|spades|hearts|diamonds|clubs)(?: alone)?)",
    "OFTEN": r"(almost always|most of the time|more often than not|about half the time|fairly often"
    r"|now and then|hardly ever)",
}
OFTEN = {
    "almost always": (0.97, 1),
    "most of the time": (0.75, 0.97),
    "more often than not": (0.55, 0.75),
    "about half the time": (0.45, 0.55),
    "fairly often": (0.25, 0.45),
    "now and then": (0.08, 0.25),
    "hardly ever": (0, 0.08),
}
CLAIMS, CHECKS = {}, {}
"""By name, the checks that need only the words; and for each kind of fact, its check."""


def _pattern(pattern):
    return re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], pattern))


def claim(kind, pattern):
    def register(check):
        CLAIMS[kind.__name__] = _pattern(pattern), check
        CHECKS[kind] = _pattern(pattern), lambda t, fact, *words: check(t, *words)

    return register


def in_context(kind, pattern):
    """For words that leave something understood, such as which move is meant."""

    def register(check):
        CHECKS[kind] = _pattern(pattern), check

    return register


def count(word):
    return 0 if word == "none" else NUMBERS.index(word)


class Truth:
    """A position with every hand showing."""

    def __init__(self, state, estimates=()):
        self.state, self.seat = state, state.turn
        self.view = state.view(self.seat)
        self.table, self.hands, self.hand = self.view.table, state.hands, self.view.hand
        self.estimates = {each.move: each for each in estimates}

    @cached_property
    def others(self):
        return [seat for seat in self.table.round_from(self.seat)[1:] if seat not in self.table.out]

    @cached_property
    def side(self):
        table = self.table
        if table.maker is None:
            return table.team_of(self.seat)
        makers = table.true_makers(self.hands)
        return [seat for seat in range(table.players) if (seat in makers) == (self.seat in makers)]

    @cached_property
    def foes(self):
        return [seat for seat in self.others if seat not in self.side]

    @cached_property
    def to_play(self):
        return self.others[: len(self.others) - len(self.table.trick)]

    def ranking(self):
        return self.table.ranking if self.table.trump else self.table.ranking_for(self.table.proposed_trump)

    def card(self, name):
        if name.endswith("bower"):
            return self.ranking().bowers[name.startswith("left")]
        return "JK" if name == "joker" else RANKS[name.split()[0]] + SUITS[name.split()[-1]]

    def suit(self, name):
        return self.table.trump if name in ("trumps", "trump") else SUITS[name.removesuffix("s") + "s"]

    def held(self, seats, suit):
        return [card for seat in seats for card in self.hands[seat] if self.ranking().suit_of[card] == suit]

    def above(self, card, seats):
        ranking = self.ranking()
        return [
            c for c in self.held(seats, ranking.suit_of[card]) if ranking.height[c] > ranking.height[card]
        ]

    def twins(self, card):
        return [seat for seat in self.others if card in self.hands[seat]]

    def seats(self, who):
        """Those whom the words may mean."""
        table, seats = self.table, self.others
        if who in ("the maker", "the bidder"):
            return [table.maker]
        if who.endswith(("left", "right")):
            seats = [(self.seat + (1 if who.endswith("left") else -1)) % table.players]
        if "player" in who:
            return seats
        if table.in_teams and "partner" in who:
            return table.partners_of(self.seat)
        if who == "one of your side":
            seats = [seat for seat in seats if not table.every_trick_scores]
        if "defender" in who:
            seats = [seat for seat in seats if seat not in table.true_makers(self.hands)]
        return [seat for seat in seats if (seat in self.foes) == bool(re.search("opponent|adversary", who))]

    @cached_property
    def unseen(self):
        """For each other seat, the cards that he may hold for all that the log shows."""
        hidden = Counter(self.table.pack(self.table.options)) - Counter(self.view.dealt)
        placed, lacks = {seat: Counter() for seat in range(self.table.players)}, {}
        placed[self.seat].update(self.view.dealt)
        doubtful = set()
        for event in self.view.log:
            known = +placed.get(event.source, Counter())
            if event.hidden and any(event.among is None or card in event.among for card in known):
                doubtful.add(event.source)  # He may have parted with a card that he was seen to take.
            for card in () if event.hidden else event.cards:
                source = placed.setdefault(event.source, Counter())
                (source if source[card] else hidden)[card] -= 1
                placed.setdefault(event.target, Counter())[card] += 1
            lacks[event.seat] = lacks.get(event.seat, set()) | event.lacks
        shown = {seat for seat in self.others if placed[seat].total() == len(self.hands[seat])} - doubtful
        return {
            seat: Counter({c: n for c, n in own.items() if c not in lacks.get(seat, ())})
            for seat in self.others
            for own in [+placed[seat] if seat in shown else hidden + placed[seat]]
        }

    def out(self, suit, seats=None):
        cards = Counter()
        for seat in self.others if seats is None else seats:
            cards |= self.unseen[seat]
        return [card for card in cards.elements() if self.ranking().suit_of[card] == suit]

    def over(self, card):
        """The cards of its suit that may beat it."""
        return [each for each in self.out(self.ranking().suit_of[card]) if self.ranking().beats(each, card)]

    def unplayed_over(self, card):
        """The higher cards of its suit that a player who only counts would think were out."""
        ranking, table = self.ranking(), self.table
        seen = [*self.view.dealt, *(c for seat, c in table.plays if seat != self.seat)]
        seen += [
            c
            for e in self.view.log
            if e.target == self.seat and e.source != self.seat and e.act != "take back"
            for c in e.cards
        ]
        seen += [table.turn_up] * (not table.taken_up)
        left = Counter(ranking.pack) - Counter(seen)
        return [
            c
            for c in left.elements()
            if ranking.suit_of[c] == ranking.suit_of[card] and ranking.beats(c, card)
        ]

    def under(self, card):
        out = self.out(self.ranking().suit_of[card], self.feared)
        return [each for each in out if self.ranking().beats(card, each)]

    @cached_property
    def feared(self):
        """Those whom the player does not know to be with him."""
        sides = self.view.sides
        if self.table.maker is None:
            return self.foes
        return [seat for seat in self.others if not sides[seat] or sides[seat] != sides[self.seat]]

    def is_beaten(self, card):
        """Whether a real opponent who has still to play holds a card that beats it."""
        waiting = (seat for seat in self.to_play if seat in self.foes)
        return any(self.ranking().beats(each, card) for seat in waiting for each in self.hands[seat])

    def chance(self, move, *names):
        return sum(self.estimates[move].chances.get(name, 0) for name in names)

    def success(self, move):
        return self.chance(move, "make") / self.chance(move, "make", "euchred")

    def ending(self, tricks):
        """The table at the end, if the player's side takes so many tricks in all."""
        won = [0] * self.table.players
        won[self.seat], won[self.foes[0]] = tricks, self.table.hand_size - tricks
        return self.table.reckon(won, self.table.true_makers(self.hands))

    def succeeds(self, tricks):
        return self.ending(tricks).made == (self.table.maker in self.side)

    def trumps_at(self, suit, turned=False):
        ranking = self.table.ranking_for(SUITS[suit])
        held = (*self.hand, *[self.table.turn_up] * turned)
        return sorted((ranking.height[c] for c in held if ranking.suit_of[c] == ranking.trump), reverse=True)

    @property
    def takes_up(self):
        return self.view.kind == "trumps" and self.seat == self.table.dealer and not self.table.turned_down

    def first_discard(self, seat):
        """Its suit, if he has made one."""
        tricks = [*((each.plays, each.led) for each in self.table.tricks), (self.table.trick, self.table.led)]
        suits = [(self.ranking().suit_of[c], led) for plays, led in tricks for who, c in plays if who == seat]
        return next((suit for suit, led in suits if suit not in (led, self.table.trump)), None)

    def signals(self, move):
        """The suit that a card would ask the player's side not to lead."""
        table, suit = self.table, self.ranking().suit_of[move.card]
        is_discard = table.trick and suit not in (table.led, table.trump)
        is_first = is_discard and not self.first_discard(self.seat)
        return suit if is_first and table.options.signals and table.in_teams and not table.misere else None

    def contract(self, *moves):
        """The table at the first lead, if nobody else bids."""
        state = self.state
        for move in moves:
            state = state.play(move)
        while state.deal == self.view.deal and not state.over and not state.view(None).contract:
            state = state.play("pass")
        return state.view(None).table if state.deal == self.view.deal and not state.over else None

    def bid(self, name):
        def spelt(bid):
            return re.sub(r"\d+", lambda n: "twenty" if n[0] == "20" else NUMBERS[int(n[0])], bid.name)

        return next(bid for bid in self.table.bids.values() if spelt(bid) == name)


def game_winners(table, tricks):
    won = [0] * table.players
    won[table.maker], won[table.adversaries[-1]] = tricks, table.hand_size - tricks
    return table.reckon(won).winners


# The count of the cards.


@claim(cards.Yours, r"your CARD( twice)?((?:(?:,| and) (?:joker|\w+ bower|\w+ of \w+)(?: twice)?)*)")
def _(t, first, twice, rest):
    named = [(first, twice), *re.findall(f"{PARTS['CARD']}( twice)?", rest)]
    return all(t.hand.count(t.card(name)) > bool(again) for name, again in named)


@in_context(cards.SuitOf, "SUIT")
def _(t, fact, suit):
    return fact.card in t.held([t.seat], t.suit(suit))


@claim(cards.Length, r"you have (?:only )?NUMBER NOUN\b(?! at)")
def _(t, number, suit):
    return len(t.held([t.seat], t.suit(suit))) == count(number)


@claim(
    cards.Master,
    r"your CARD is (the best|HIGHer than any|as good as any) NOUN"
    r" (?:left|still out|that (?:others|he) can hold)",
)
def _(t, card, how, suit):
    card = t.card(card)
    is_top = not t.above(card, t.others + [t.seat] * (how == "the best"))
    return card in t.held([t.seat], t.suit(suit)) and is_top and (how.startswith("as") or not t.twins(card))


@claim(cards.TopTrump, "your CARD will take a trick whenever you play it")
def _(t, card):
    card = t.card(card)
    return card in t.held([t.seat], t.table.trump) and not t.above(card, t.others) and not t.twins(card)


@claim(
    cards.Outranked,
    r"(?:only )?NUMBER NOUN (?:still out|that (?:others|he) can hold) (?:is|are) HIGHer than your CARD",
)
def _(t, number, suit, card):
    card = t.card(card)
    is_held = card in t.held([t.seat], t.suit(suit))
    return is_held and len(t.above(card, t.others)) <= count(number) == len(t.over(card))


@claim(cards.Likelier, "fewer cards are out (?:above|below) your CARD than (?:above|below) your CARD")
def _(t, card, other):
    return len(t.over(t.card(card))) < len(t.over(t.card(other)))


@claim(cards.Scarcer, "fewer SUIT than SUIT are still out")
def _(t, suit, other):
    return len(t.out(t.suit(suit))) < len(t.out(t.suit(other)))


@in_context(cards.Guards, "your CARD guards your CARD")
def _(t, fact, card, honour):
    honour = t.card(honour)
    suit = t.held([t.seat], t.ranking().suit_of[honour])
    left = list((Counter(suit) - Counter(fact.gone)).elements())
    outlasts = len(suit) > len(t.over(honour)) >= len(left)
    return outlasts and honour in left and t.card(card) in fact.gone and not t.above(honour, [t.seat])


@claim(cards.Equals, "your CARD and the CARD are equals")
def _(t, one, other):
    live = [*(card for seat in t.others for card in t.hands[seat]), *(card for _, card in t.table.trick)]
    one, other, beats = t.card(one), t.card(other), t.ranking().beats
    return all(beats(one, c) == beats(other, c) and beats(c, one) == beats(c, other) for c in live)


@claim(cards.TwinOut, "the other CARD has not been played")
def _(t, card):
    card = t.card(card)
    return t.hand.count(card) == 1 and card not in [played for _, played in t.table.plays]


@claim(cards.MayTrump, "WHO is out of SUIT and may trump")
def _(t, who, suit):
    voids = [seat for seat in t.seats(who) if not t.held([seat], t.suit(suit))]
    return t.suit(suit) != t.table.trump and t.out(t.table.trump, voids)


@claim(
    cards.FoesVoid,
    r"(?:WHO is|(both \w+ are|all the \w+ are|everyone who may be against you is)) out of SUIT",
)
def _(t, who, all_of_them, suit):
    if who:
        return any(not t.held([seat], t.suit(suit)) for seat in t.seats(who))
    return not t.held(t.foes, t.suit(suit)) and (len(t.foes) == 2 or not all_of_them.startswith("both"))


@claim(cards.TrumpsOut, "(?:only|up to) NUMBER trumps? can be against you")
def _(t, number):
    return len(t.held(t.foes, t.table.trump)) <= count(number) == len(t.out(t.table.trump, t.feared))


@in_context(cards.Empties, r"leaves you no ([\w, ]+)")
def _(t, fact, suits):
    had, kept = (
        {t.ranking().suit_of[card] for card in hand} for hand in (t.hand, without(t.hand, fact.going))
    )
    return set(map(t.suit, re.split(", | or ", suits))) <= had - kept


@in_context(cards.KeepsTrump, "you still have a trump")
def _(t, fact):
    return t.table.trump in {t.ranking().suit_of[card] for card in without(t.hand, fact.going)}


def is_described(words, hand, ranking):
    """Whether a hand is as in "two trumps, headed by the right bower, and one side ace"."""
    mine = [card for card in hand if ranking.suit_of[card] == ranking.trump]
    top, second = (card[0] for card in ranking.suits["D" if ranking.trump in "SC" else "S"][:2])
    if found := re.fullmatch(r"(\w+) trumps?(?:, (?:headed by )?(.+),)? and (\w+) side (\w+?)s?", words):
        trumps, honours, tops, rank = found.groups("")
        right, left = ranking.bowers or ("", "")
        said = Counter({"JK": "joker" in honours, right: "both" in honours, left: "both" in honours})
        for number, which in re.findall("(the|a|two) (right|left)", honours):
            said[right if which == "right" else left] = 1 + (number == "two")
        best = max(mine, key=ranking.height.get, default="-")
        return (
            len(mine) == count(trumps)
            and +said == Counter(card for card in mine if card in ("JK", right, left))
            and (said.total() or not mine or RANKS[honours.split()[-1]] == best[0])
            and (RANKS[rank], count(tops)) == (top, sum(card[0] == top for card in without(hand, mine)))
        )
    counted = re.findall(r"(\w+) (\w+?)s?\b", words.removeprefix("the joker").replace(" and ", ", "))
    return (
        ranking.trump not in "SCDH"
        and words.startswith("the joker") == ("JK" in hand)
        and RANKS[counted[0][1]] == top
        and all(
            count(number) == sum(RANKS.get(what) == c[0] or SUITS.get(f"{what}s") == c[1] for c in hand)
            and RANKS.get(what, top) in (top, second)
            for number, what in counted
        )
    )


@in_context(cards.Leaves, "leaves you (.+)")
def _(t, fact, words):
    return is_described(words, without(t.hand, fact.going), t.ranking())


@in_context(
    cards.Losers,
    r"(?:your CARD has|each card that goes has at least) NUMBER HIGHer cards? of its suit still out",
)
def _(t, fact, card, number):
    named = [t.card(card)] if card else fact.cards
    is_plain = set(named).isdisjoint(t.held([t.seat], t.table.trump))
    return is_plain and min(len(t.over(each)) for each in named) == count(number) > 0


@in_context(cards.OnlyLosers, "leaves you no loser outside trumps")
def _(t, fact):
    left = without(t.hand, fact.going)
    return not any(t.above(card, t.others) for card in left if t.ranking().suit_of[card] != t.table.trump)


@claim(cards.Exposed, "NUMBER lower NOUN may be played under your CARD(, and you have none lower)?")
def _(t, number, suit, card, is_lowest):
    card, mine = t.card(card), t.held([t.seat], t.suit(suit))
    return len(t.under(card)) == count(number) and (mine[-1] == card or not is_lowest) and card in mine


@claim(cards.Lowest, "nobody against you has a lower NOUN than your CARD")
def _(t, suit, card):
    return t.above(t.card(card), t.foes) == t.held(t.foes, t.suit(suit))


@claim(cards.Lower, "fewer cards can be played under your CARD than under your CARD")
def _(t, card, other):
    return len(t.under(t.card(card))) < len(t.under(t.card(other)))


@in_context(cards.Sheltered, "you have NUMBER lower NOUN to play before your CARD")
def _(t, fact, number, suit, card):
    left = [each for each in t.held([t.seat], t.suit(suit)) if each not in fact.gone]
    return sum(t.ranking().beats(t.card(card), each) for each in left) == count(number)


# The misère bidder's cards.


def bidders(t, card):
    return t.held([t.table.maker], t.ranking().suit_of[card])


def can_be_caught(t, his, against):
    """Whether some order of leads leaves him nothing to play under one. He ducks with his highest."""
    for lead in against if his else ():
        under = [card for card in his if t.ranking().beats(lead, card)]
        dearest = max(under, key=t.ranking().height.get, default=None)
        if not under or can_be_caught(t, without(his, [dearest]), without(against, [lead])):
            return True
    return False


def defenders_may_hold(t, suit):
    return (*t.held([t.seat], suit), *t.out(suit, [seat for seat in t.others if seat != t.table.maker]))


@claim(misere.MayTrap, "the bidder may hold a higher NOUN than your CARD")
def _(t, suit, card):
    return any(t.ranking().beats(each, t.card(card)) for each in t.out(t.suit(suit), t.feared))


@claim(misere.Catches, "the bidder has no NOUN to play under your CARD")
def _(t, suit, card):
    return t.above(t.card(card), [t.table.maker]) == t.held([t.table.maker], t.suit(suit)) != []


@claim(misere.Weak, "the bidder may be caught with the CARD")
def _(t, card):
    card, ranking = t.card(card), t.ranking()
    his = [each for each in bidders(t, card) if not ranking.beats(each, card)]
    return card in his and can_be_caught(t, his, defenders_may_hold(t, ranking.suit_of[card]))


@claim(misere.Safe, "the bidder's SUIT are too low to be caught")
def _(t, suit):
    his = t.held([t.table.maker], t.suit(suit))
    return his and not can_be_caught(t, his, defenders_may_hold(t, t.suit(suit)))


@claim(misere.Ducks, "the bidder can be rid of the CARD under your CARD")
def _(t, his, mine):
    his, mine = t.card(his), t.card(mine)
    return his in bidders(t, mine) and mine in t.hand and t.ranking().beats(mine, his)


@claim(misere.FriendVoid, "WHO is out of SUIT")
def _(t, who, suit):
    return any(not t.held([seat], t.suit(suit)) for seat in t.seats(who))


# The trick.


@claim(trick.Winning, "WHO is winning with the CARD")
def _(t, who, card):
    return t.table.winning[0] in t.seats(who) and t.table.winning[1] == t.card(card)


@claim(trick.TrickWon, "WHO has the trick won")
def _(t, who):
    return t.table.winning[0] in set(t.seats(who)) & set(t.side) and not t.is_beaten(t.table.winning[1])


@claim(trick.CannotBeat, "you cannot beat the CARD")
def _(t, card):
    return t.card(card) == t.table.winning[1] and not any(takes_the_lead(t, move) for move in t.view.legal)


def takes_the_lead(t, card):
    """By the engine's account of the trick, once the card is played."""
    if not t.table.trick:
        return True
    if t.table.options.chosen().get("revokes"):  # Playing it may take the trick back.
        return t.ranking().beats(card, t.table.winning[1])
    after = t.state.play(card)
    table = (after.closing_view(None, t.view.deal) or after.view(None)).table
    return (table.winning[0] if table.trick else table.tricks[-1].winner) == t.seat


@claim(trick.Beats, "your CARD beats the CARD")
def _(t, card, best):
    return t.card(best) == t.table.winning[1] and takes_the_lead(t, t.card(card))


@claim(trick.Loses, "your CARD does not beat the CARD")
def _(t, card, best):
    return t.card(best) == t.table.winning[1] and not takes_the_lead(t, t.card(card))


@claim(trick.Sure, "your CARD is sure to win")
def _(t, card):
    return takes_the_lead(t, t.card(card)) and not t.is_beaten(t.card(card))


@claim(trick.Beatable, "(your|the) CARD could be beaten")
def _(t, whose, card):
    card, waiting = t.card(card), set(t.to_play) & set(t.feared)
    is_there = card in t.hand or (whose, card) == ("the", t.table.winning[1])
    return is_there and any(t.ranking().beats(each, card) for seat in waiting for each in t.unseen[seat])


@claim(trick.ToPlay, "WHO has still to play")
def _(t, who):
    return set(t.seats(who)) & set(t.to_play)


@claim(trick.LastOfSide, "nobody on your side plays after you")
def _(t):
    return set(t.side).isdisjoint(t.to_play)


@claim(trick.Revokes, "your CARD would be a revoke")
def _(t, card):
    best, suit_of, beats = t.table.winning[1], t.ranking().suit_of, t.ranking().beats
    following = t.held([t.seat], t.table.led)
    fails_to_win = not beats(t.card(card), best) and any(beats(each, best) for each in following or t.hand)
    return fails_to_win or (following and suit_of[t.card(card)] != t.table.led)


AIM = "(win the point|make the contract|euchre (?:them|him)|defeat the contract|make a march)"


def is_the_aim(t, aim):
    return aim == "win the point" or aim.startswith("make") == (t.table.maker in t.side)


@claim(trick.OneMore, f"one more trick will {AIM}")
def _(t, aim):
    taken = t.table.tricks_of(t.side)
    return is_the_aim(t, aim) and t.succeeds(taken + 1) and not t.succeeds(taken)


@claim(trick.NoTrickYet, "one trick will stop the march")
def _(t):
    kinds = [t.ending(tricks).outcome.kind for tricks in (0, 1)]
    return not t.table.tricks_of(t.side) and t.table.maker not in t.side and kinds[0] == "march" != kinds[1]


@claim(trick.NeedsTheRest, f"it takes every trick that is left to {AIM}")
def _(t, aim):
    most = t.table.tricks_of(t.side) + len(t.hand)
    if aim == "make a march":
        return is_the_aim(t, aim) and t.ending(most).outcome.kind == "march"
    return is_the_aim(t, aim) and t.succeeds(most) and not t.succeeds(most - 1)


@claim(trick.Settled, "the result of this deal is settled already")
def _(t):
    ends, rng = set(), Random(0)
    for _ in range(6):
        state = t.view.sample(rng)
        while not (end := state.closing_view(None, t.view.deal)):
            state = state.play(rng.choice(state.legal))
        ends.add(end.scores)
    return len(ends) == 1


@claim(trick.MadeTrumps, "(partner|your side|the other side) made trumps")
def _(t, who):
    return t.table.maker != t.seat and (t.table.maker in t.side) == (who != "the other side")


@claim(trick.LedEarlier, "WHO led SUIT earlier")
def _(t, who, suit):
    return any(each.plays[0][0] in t.seats(who) and each.led == t.suit(suit) for each in t.table.tricks)


@claim(trick.CalledSuit, "whoever has the CARD is your partner|you called SUIT for a partner")
def _(t, card, suit):
    if card:
        return t.seat == t.table.maker and set(t.twins(t.card(card))) == set(t.side) - {t.seat} != set()
    return (t.table.maker, t.table.called) == (t.seat, SUITS[suit])


@in_context(trick.Signals, "asks your side not to lead SUIT")
def _(t, fact, suit):
    return t.signals(fact.move) == SUITS[suit]


@claim(trick.Signalled, "WHO threw a NOUN as his first discard")
def _(t, who, suit):
    return t.table.options.signals and any(t.first_discard(seat) == t.suit(suit) for seat in t.seats(who))


@claim(trick.ThirdSeatOrdered, "(partner has ordered from third seat|third seat has ordered alone)")
def _(t, which):
    order = next(event for event in t.view.log if event.act == "order")
    is_ours = order.seat in t.side
    is_so = is_ours if "partner" in which else not is_ours and t.table.alone
    return is_so and (order.seat - t.table.eldest) % 4 == 2


@claim(trick.AcesAgainstLoner, "you hold (more than|only) one side ace against a lone hand")
def _(t, how):
    aces = sum(card[0] == "A" and card[1] != t.table.trump for card in t.hand)
    return t.table.alone and t.table.maker in t.foes and (aces == 1 if how == "only" else aces > 1)


# Calls.


@in_context(bids.Holding, "(?:at SUIT( with the turned card)? )?you hold (.+)")
def _(t, fact, suit, turned, words):
    ranking = t.table.ranking_for(SUITS[suit]) if suit else t.table.ranking
    is_meant = not fact.offer or ranking.trump in (
        t.table.proposed_trump,
        *re.findall("[A-Z]+", fact.offer.move),
    )
    hand = (*t.hand, *[t.table.turn_up] * bool(turned))
    return is_meant and bool(turned) == t.takes_up and is_described(words, hand, ranking)


@claim(bids.Longer, "you have NUMBER trumps? at SUIT and (?:only )?NUMBER at SUIT")
def _(t, more, suit, fewer, other):
    return len(t.trumps_at(suit)) == count(more) > count(fewer) == len(t.trumps_at(other))


@claim(bids.Higher, "your best trumps are higher at SUIT than at SUIT")
def _(t, suit, other):
    return t.trumps_at(suit)[:3] > t.trumps_at(other)[:3]


@claim(bids.MoreSideTops, "at SUIT your CARD is a winner on the side")
def _(t, suit, card):
    card = t.card(card)
    return card in t.hand and card[0] == "A" and card[1] != SUITS[suit]


@claim(bids.BetterSuit, "you would have NUMBER trumps at SUIT")
def _(t, number, suit):
    proposed = t.trumps_at(SUIT_NAMES[t.table.proposed_suit], t.takes_up)
    return t.view.phase == "order" and len(t.trumps_at(suit)) == count(number) > len(proposed)


@claim(bids.LowCards, "(?:only )?NUMBER of your cards (?:is|are) below the ten")
def _(t, number):
    return sum(card[0].isdigit() for card in t.hand) == count(number)


@claim(bids.HighSuit, r"your lowest NOUN is the (\w+)")
def _(t, suit, rank):
    ranks = [card[0] for card in t.hand if card[1] == t.suit(suit)]
    return max(ranks, key=list(RANKS.values()).index) == RANKS[rank]


@in_context(bids.Needs, "needs (?:every trick with no partner|NUMBER tricks? more)")
def _(t, fact, more):
    mine, other = (t.table.bids[each.move] for each in (fact.offer, fact.other))
    if more:
        return mine.tricks - other.tricks == count(more) and other.tricks
    table = t.contract(mine.move)
    partners = [seat for seat in table.makers if seat not in (t.seat, *table.out)]
    return mine.tricks == t.table.hand_size and not partners and not table.still_to_come("partner")


def scored(t, bid, tricks):
    """By the bidder, if the bid stands and takes so many tricks; or None if such a bid is never played."""
    table = t.contract(bid.move)
    if table is None:
        return None
    won = [0] * table.players
    won[t.seat], won[table.adversaries[-1]] = tricks, table.hand_size - tricks
    return table.reckon(won).scores[t.seat]


@claim(bids.ScoresMore, "BID scores more than BID")
def _(t, name, other):
    mine, other = t.bid(name), t.bid(other)
    most = max(mine.tricks, other.tricks)
    more, less = (scored(t, bid, most if bid.tricks else 0) for bid in (mine, other))
    return more is not None and (less is None or more > less)


@claim(bids.ScoresNoMore, "BID scores no more than BID for the same tricks")
def _(t, name, other):
    mine, other = t.bid(name), t.bid(other)
    return all(scored(t, mine, n) == scored(t, other, n) for n in range(mine.tricks, t.table.hand_size + 1))


def wins(t, bid):
    table = t.contract() if bid == t.table.bid else t.contract(bid.move)
    # An inkle is never played.
    return bool(table) and table.maker in game_winners(table, bid.tricks)


@claim(bids.WinsGame, "BID wins the game if it is made")
def _(t, name):
    return wins(t, t.bid(name))


@claim(bids.FallsShort, "BID may leave you short")
def _(t, name):
    return not wins(t, t.bid(name))


@claim(bids.Threat, "if (?:they make their|WHO makes his) BID (?:they win|he wins) the game")
def _(t, who, name):
    is_named = t.table.bidder in t.seats(who) if who else t.table.in_teams
    return is_named and t.bid(name) == t.table.bid and t.table.bidder not in t.side and wins(t, t.table.bid)


@claim(bids.NoThreat, "they have no bid that would win the game")
def _(t):
    return not t.table.bid or t.table.bidder in t.side or not wins(t, t.table.bid)


@claim(bids.PartnersBid, "partner has the bid at BID|partner's BID wins the game if it is made")
def _(t, name, winning):
    is_his = t.bid(name or winning) == t.table.bid and t.table.bidder in t.table.partners_of(t.seat)
    return is_his and (name or wins(t, t.table.bid))


def still_to_bid(t, move):
    """Those who speak after the move, if all pass."""
    state, seats = t.state.play(move), set()
    while state.deal == t.view.deal and not state.over and state.view(None).kind == "bid":
        seats.add(state.turn)
        state = state.play("pass" if "pass" in state.legal else state.legal[0])
    return seats


@claim(bids.AuctionWon, r"no \w+ can bid again")
def _(t):
    return still_to_bid(t, "pass") <= set(t.side)


@in_context(bids.MayBid, "(partner|others) can still bid")
def _(t, fact, who):
    return still_to_bid(t, fact.move) & set(t.table.partners_of(t.seat) if who == "partner" else t.foes)


@claim(bids.HasBid, "WHO bid SUIT")
def _(t, who, suit):
    made = [event for event in t.view.log if event.act == "bid" and event.seat in t.seats(who)]
    return any(t.table.bids[event.move].trump == SUITS[suit] for event in made)


@claim(
    bids.Supports,
    "partner's BID shows four or a strong three, and you add NUMBER trumps?, (?:headed by )?([^:.]+)",
)
def _(t, name, support, honours):
    bid, partners = t.bid(name), t.table.partners_of(t.seat)
    said = [(call.seat, call.move, call.shows) for call in calls(t.view)]
    ranking = t.table.ranking_for(bid.trump)
    trumps = [card for card in t.hand if ranking.suit_of[card] == bid.trump]
    is_held = is_described(f"{support} trumps, {honours}, and no side aces", trumps, ranking)
    return is_held and any((partner, bid.move, Shows.SUIT) in said for partner in partners)


@claim(bids.JokerShown, "partner has shown the joker")
def _(t):
    ours = [(event.seat, event.move) for event in t.view.log if event.act == "bid" and event.seat in t.side]
    return t.table.joker_signal and ours[0] == (t.table.partners_of(t.seat)[0], "bid 6NT")


@claim(bids.ShowsJoker, "six no-trumps tells partner that you hold the joker")
def _(t):
    return "JK" in t.hand and t.table.joker_signal and "bid 6NT" in t.view.legal


@in_context(
    bids.FalsePromise,
    "promises (the joker|three trumps or one of the top three|"
    "four trumps, or three with two of the top three|an ace, a king, a bower or the joker), "
    "and you (?:do not hold it|have (?:only )?NUMBER(?: low trumps?|, which are not so good)?)",
)
def _(t, fact, promise, number):
    if promise == "the joker":
        return "JK" not in t.hand and fact.move == "bid 6NT" and t.table.joker_signal
    ranking = t.table.ranking_for(t.table.bids[fact.move].trump)
    held, top = (sum(map(t.hand.count, ranking.suits[ranking.trump][:n])) for n in (None, 3))
    if promise.startswith("an ace"):
        return not top and not any(card[0] in "AK" for card in t.hand) and count(number) == 0
    is_short = held < 3 and not top if promise.startswith("three") else held + (top > 1) < 4
    return is_short and held == count(number)


@claim(bids.FewTrumps, r"you have (?:only )?NUMBER trumps? at SUIT\b(?! and)")
def _(t, number, suit):
    return len(t.trumps_at(suit)) == count(number) < t.table.hand_size / 2


@claim(bids.NoSuit, "you have no suit long enough to bid")
def _(t):
    least = {6: 2, 7: 3, 8: 3, 10: 4, 12: 5}[t.table.hand_size]
    return all(len(t.trumps_at(SUIT_NAMES[suit])) < least for suit in "SHDC")


@claim(bids.Stuck, "you may not pass")
def _(t):
    return "pass" not in t.state.legal


@in_context(bids.TurnedCard, "(partner|the dealer) gets the CARD")
def _(t, fact, who, card):
    dealer, after = t.table.dealer, t.state.play(fact.offer.move)
    is_new = t.card(card) in set(after.hands[dealer]) - set(t.hands[dealer])
    return is_new and dealer != t.seat and (dealer in t.side) == (who == "partner")


@in_context(bids.Next, "the dealer turned down SUIT")
def _(t, fact, suit):
    turned = t.table.turned_down and t.table.proposed_suit == SUITS[suit]
    return turned and fact.offer.move.words[0] == SAME_COLOUR[SUITS[suit]] and t.table.dealer in t.foes


@in_context(bids.EuchreCosts, "a euchre gives away NUMBER points and just making it earns NUMBER")
def _(t, fact, lost, won):
    table = t.state.play(fact.offer.move).view(None).table
    rival, gains = table.adversaries[-1], []
    for tricks, seat in ((table.tricks_needed - 1, rival), (table.tricks_needed, t.seat)):
        won_by = [tricks * (each == t.seat) + (5 - tricks) * (each == rival) for each in range(table.players)]
        gains.append(table.reckon(won_by).scores[seat] - table.scores[seat])
    return gains == [count(lost), count(won)]


@in_context(bids.MarchWins, "a march(?: with partner)? wins the game")
def _(t, fact):
    return "alone" not in fact.offer.move and t.seat in game_winners(t.contract(fact.offer.move), 5)


@in_context(bids.LoneMarchLoses, "a lone march would win them the game, and a euchre would not")
def _(t, fact):
    euchred, lone = t.contract(fact.offer.move), t.table.copy()
    lone.make_trumps(t.foes[0], "S")
    lone.alone = True
    return not game_winners(euchred, 0) and t.foes[0] in game_winners(lone, 5)


# Partners, and the exchange.


@claim(preparing.OwnCard, "you (?:hold the CARD yourself|have laid away the CARD)")
def _(t, held, laid_away):
    discards = [event.cards[0] for event in t.view.log if event.act == "discard"]
    return t.card(held) in t.hand if held else t.card(laid_away) in discards


@claim(preparing.BestToCall, "the CARD is the best NOUN (out|that you can call)")
def _(t, card, suit, how):
    better = [each for each in t.over(t.card(card)) if how == "out" or f"call {each}" in t.view.legal]
    return t.card(card) in t.out(t.suit(suit)) and not better


@claim(preparing.Outranks, "the CARD is out, and is higher than the CARD")
def _(t, card, other):
    return t.card(card) in t.over(t.card(other))


def bids_by(t, seats):
    return [t.table.bids[event.move] for event in t.view.log if event.act == "bid" and event.seat in seats]


@in_context(preparing.Bidder, "bid SUIT")
def _(t, fact, suit):
    return SUITS[suit] in [bid.trump for bid in bids_by(t, fact.seats)]


@in_context(preparing.Silent, "made no bid")
def _(t, fact):
    return not bids_by(t, [fact.seat])


@in_context(preparing.Ahead, "has more points")
def _(t, fact):
    return t.view.scores[fact.seat] > min(t.view.scores[seat] for seat in fact.seats)


@in_context(preparing.PlaysLast, "the player on your right plays last when you lead")
def _(t, fact):
    return (t.seat - 1) % t.table.players in fact.seats


@in_context(preparing.Later, "plays earlier to your leads")
def _(t, fact):
    return all(
        (fact.seat - t.seat) % t.table.players < (seat - t.seat) % t.table.players for seat in fact.seats
    )


@claim(preparing.Marks, "marking your CARD wins the game before a trick is played")
def _(t, card):
    is_one_short = t.view.scores[t.seat] + 1 == t.table.options.target
    return is_one_short and t.card(card) == t.table.king and t.table.king in t.hand


def is_first_chance(t):
    return all(event.act != "draw" for event in t.view.log)


def is_one_from_game(t):
    return t.view.scores[t.others[0]] + 1 == t.table.options.target


@claim(preparing.Liable, "he scores double if you fail")
def _(t):
    return is_first_chance(t) and not is_one_from_game(t)


@claim(preparing.NothingToLose, "he needs only one point for game, so his double score costs you nothing")
def _(t):
    return is_first_chance(t) and is_one_from_game(t)


@claim(preparing.StockLeft, "the stock has only NUMBER cards?")
def _(t, number):
    return t.table.stock == count(number)


@in_context(preparing.Proposed, "SUIT may yet be trumps")
def _(t, fact, suit):
    mine, other = (sum(card[1] == SUITS[suit] for card in move.words[1:]) for move in (fact.move, fact.other))
    return t.table.proposed_suit == SUITS[suit] and mine > other


@in_context(preparing.SmallCards, "three nines and tens")
def _(t, fact):
    return sum(card in fact.move and card[0] in "9T" for card in t.hand) == 3


@claim(preparing.NoCourtCard, "you hold no court card")
def _(t):
    return "misdeal" in t.view.legal


# What the sampled deals measure.

EVENTS = {
    "(?:your side makes|you make) (?:a|the) contract": ("make",),
    "(?:they make|he makes) (?:a|the) contract": ("concede",),
    "you (?:are euchred|go down)": ("euchred",),
    "(?:they are euchred|they go down|he is euchred|he goes down)": ("euchre",),
    "you are outbid": ("concede", "euchre"),
    "you take the point": ("make", "euchre"),
    "(?:you take|your side takes) every trick": ("march",),
    "(?:they take|he takes) every trick": ("swept",),
}
EVENT = f"({'|'.join(EVENTS)})"
MUCH = "(a little |far )?"


def chance_of(t, move, words):
    return t.chance(move, *next(names for event, names in EVENTS.items() if re.fullmatch(event, words)))


def is_often(often, chance):
    return OFTEN[often][0] - 1e-9 <= chance <= OFTEN[often][1] + 1e-9


def is_gap(much, gap):
    least, most = {"a little ": (0.02, 0.06), None: (0.06, 0.25), "far ": (0.25, 1)}[much]
    return least - 1e-9 <= gap <= most + 1e-9


def says_if_outbid(t, move, unless):
    return unless or t.view.kind != "bid" or t.chance(move, "make", "euchred") >= 0.85


@in_context(odds.Makes, "(?:you make it|your side makes its contract) OFTEN( unless outbid)?")
def _(t, fact, often, unless):
    return is_often(often, t.success(fact.move)) and says_if_outbid(t, fact.move, unless)


@in_context(odds.Fails, "you (?:are euchred|go down) OFTEN( unless outbid)?")
def _(t, fact, often, unless):
    return is_often(often, 1 - t.success(fact.move)) and says_if_outbid(t, fact.move, unless)


@in_context(odds.Riskier, f"you (?:are euchred|go down) {MUCH}more often")
def _(t, fact, much):
    return is_gap(much, t.success(fact.other) - t.success(fact.move))


@in_context(odds.Often, f"{EVENT} OFTEN|you hardly ever (take .+)")
def _(t, fact, event, often, seldom):
    return is_often(often or "hardly ever", chance_of(t, fact.move, event or f"you {seldom}"))


def is_oftener(t, fact, event, much):
    return is_gap(much, chance_of(t, fact.move, event) - chance_of(t, fact.other, event))


in_context(odds.Oftener, f"{EVENT} {MUCH}more often")(is_oftener)
in_context(odds.Serves, f"{EVENT} {MUCH}more often")(is_oftener)


@in_context(
    odds.Cost, f"{EVENT} {MUCH}(more|less) often|you (tend to take fewer tricks|score less .+|do less .+)"
)
def _(t, fact, event, much, way, vague):
    mine, better = t.estimates[fact.move], t.estimates[fact.better]
    if vague:
        figure = {"tend": "tricks", "score": "points", "do": "value"}[vague.split()[0]]
        return getattr(mine, figure) < getattr(better, figure)
    gap = chance_of(t, fact.move, event) - chance_of(t, fact.better, event)
    is_wanted = bool(re.match("your side|you (take|make)|they (are|go)|he (is|goes)", event))
    return is_gap(much, gap if way == "more" else -gap) and is_wanted == (way == "less")


@in_context(odds.Overruled, "(scores|may score) more points, but at this score it does less to win the game")
def _(t, fact, scores):
    mine, best = t.estimates[fact.move], next(iter(t.estimates.values()))
    doubt = 2 * max(each.errors.get("points", 0) for each in (mine, best)) * (scores == "scores")
    return mine.points > best.points + doubt and mine.chances["game"] < best.chances["game"]


@in_context(odds.AsGood, "about as good")
def _(t, fact):
    mine, best = t.estimates[fact.move], next(iter(t.estimates.values()))
    return best.value - mine.value <= max(
        2 * mine.loss_error, 2 * best.loss_error, t.table.usual_points / 100
    )


@in_context(odds.WinsMoreGames, "gives you a better chance")
def _(t, fact):
    return t.chance(fact.move, "game") > t.chance(fact.other, "game")

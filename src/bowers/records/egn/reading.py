"""Reading a game in EGN."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from bowers.core.cards import JOKER
from bowers.core.errors import BowersError
from bowers.core.state import State
from bowers.core.words import listing, quoted
from bowers.records.egn.deals import Json, Written, read_deal
from bowers.records.egn.fields import each, get, others, parsed, value_of
from bowers.records.egn.ruleset import read_options, rules_left_out
from bowers.records.egn.turned_joker import joker_remark, joker_suits
from bowers.records.egn.unknown_trumps import Doubt, settled
from bowers.records.egn.unnamed_rules import parted
from bowers.records.faults import Fault
from bowers.records.import_gaps import PROPOSAL, Gaps, as_notes
from bowers.records.reading import after_the_end, replayed, seat_names, too_few_names
from bowers.records.rebuilding.account import Account
from bowers.records.rebuilding.deal import rebuild
from bowers.records.rebuilding.rules_shown import believed, needs_gift_first, rules_shown

MOST_DEALS = 100
ABOUT = {"gameId": 64, "title": 128, "description": 1024, "date": 64}
"""The metadata that is kept in the notes, with the most characters that EGN allows each."""
_MOST_KEYS_NAMED = 8


def read(text: str) -> State:
    file, remarks = parsed(text)
    metadata = get(file, "metadata", dict, {})
    if any(isinstance(deal, str) for deal in get(file, "deals", list)):
        raise Fault(
            "its deals are bit-packed. Save it with expanded deals, as unpackEgnFile does in the npm package "
            "euchre-game-notation."
        )
    if not (deals := each(file, "deals", dict, MOST_DEALS)):
        raise Fault("it has no deals.")
    ruleset = get(metadata, "ruleset", dict, {})
    about = {name: value for name in ABOUT if _is_text(value := value_of(metadata, name))}
    description, unnamed = parted(about.get("description", ""))
    game = _Game(deals, read_options(ruleset, unnamed), _score(metadata, "initialScore") or [0] * 4, remarks)
    names = _names(metadata, game)
    state = game.played(names)

    game.remarks += rules_left_out(ruleset, state)
    if (final := _score(metadata, "finalScore")) and tuple(final) != state.scores:
        ours = f"{state.scores[0]}-{state.scores[1]}"
        game.remarks.append(
            f"The file gives the final score as {final[0]}-{final[1]}, and its deals come to {ours}."
        )
    unread = [
        *others(file, "fileType version metadata deals $schema"),
        *others(metadata, f"players initialScore finalScore ruleset {' '.join(about)}"),
        *(name for written in game.written for name in written.unread),
    ]
    if unread:
        named = [quoted(name) for name in dict.fromkeys(unread)]
        named[_MOST_KEYS_NAMED:] = ["others"] * (len(named) > _MOST_KEYS_NAMED)
        game.remarks.append(f"What the file has under {listing(named)} is passed over.")
    about = {name: text for name, text in (about | {"description": description}).items() if text}
    return state.replace(
        notes=as_notes("EGN", game.remarks, game.gaps, about=about, half_seen=game.half_seen)
    )


def _is_text(value: object) -> bool:
    # JSON can spell half a character, which no file can hold.
    return isinstance(value, str) and bool(value) and not any("\ud800" <= c <= "\udfff" for c in value)


@contextmanager
def _in_deal(i: int) -> Iterator[None]:
    try:
        yield
    except (Fault, BowersError) as error:
        raise Fault(str(error), "deal", i) from None


class _Game:
    """The file's deals, rebuilt one by one until the game ends."""

    def __init__(
        self, deals: list[dict[str, Any]], options: dict[str, Any], scores: list[int], remarks: list[str]
    ) -> None:
        self.deals: list[Json] = list(deals)
        self.scores, self.remarks = scores, remarks
        self.gaps: dict[int, Gaps] = {}
        self.half_seen: list[dict[str, Any]] = []
        self.written: list[Written] = []
        self.doubts: dict[int, Doubt] = {}
        self.unreadable: Fault | None = None
        """What is wrong with the deal after those `written`. It matters only if the game lasts so long."""
        for i, deal in enumerate(deals):
            try:
                self.deals[i], self.doubts[i] = settled(deal, options, last=i == len(deals) - 1)
                self.written.append(read_deal(self.deals[i], options["joker_suit"]))
            except Fault as fault:
                self.unreadable = fault
                break
        accounts = [each.account for each in self.written]
        for account, following in pairwise(accounts):
            if following.dealer == account.dealer and not account.calls and not account.plays:
                account.misdeal_by = _callers(account, options)
        self.options, shown = believed(options, rules_shown(accounts) | self._benny_shown())
        self.remarks += shown
        if self.options["partners_best"]:
            self.options["best_first"] = _gift_first(accounts, options["best_first"])
        self.joker_unsure = self._settle_joker()

    def _benny_shown(self) -> dict[str, bool]:
        """The Benny, if it is always the dealer who takes a turned joker, and not always for one suit."""
        turned = [each for each in self.written if each.account.turn_up == JOKER and each.account.calls]
        dealers = all(each.proposed and len(each.account.calls) == 4 for each in turned)
        return {"benny": True} if dealers and len({each.proposed for each in turned}) > 1 else {}

    def _settle_joker(self) -> bool:
        """Choose the suit that a turned joker proposes. The result is whether that is a guess."""
        turned = [i for i, each in enumerate(self.written) if each.account.turn_up == JOKER]
        if self.options["benny"]:
            turned = [i for i in turned if self.written[i].account.calls and not self.written[i].proposed]
        if not turned:
            return False
        suits = joker_suits([self.deals[i] for i in turned], self.options)
        if not suits:
            if all(joker_suits([self.deals[i]], self.options) for i in turned):
                raise Fault(
                    "its turned jokers propose different suits, and in Bowers one suit serves a game."
                )
            return False
        self.options["joker_suit"] = suits[0]
        if not all(self.written[i].proposed for i in turned):
            self.remarks.append(joker_remark(suits))
        return len(suits) > 1

    def played(self, names: Mapping[str, Any]) -> State:
        head = {"game": "euchre", "preset": "modern", "options": self.options}
        kept: list[dict[str, Any]] = []
        scores, number, misdeals, dealer = self.scores, 1, 0, None
        for i, deal in enumerate(self.deals):
            with _in_deal(i):
                if self.unreadable and i == len(self.written):
                    raise self.unreadable
                written = read_deal(deal, self.options["joker_suit"])
                if dealer not in (None, written.account.dealer):
                    raise Fault(f"the deal passes to the left, so the dealer is seat {dealer}.")
                written.account.misdeal_by = self.written[i].account.misdeal_by
                if self._dealt_again(i, written.account):
                    dealer = written.account.dealer
                    continue
                kept.append(self._rebuilt(i, written, number))
            start = {"scores": scores, "first_deal": number, "misdeals": misdeals}
            state = replayed({**head, **start, "deal": kept[-1:]})
            misdeals += bool(written.account.misdeal_by)
            if state.over:
                if left := len(self.deals) - i - 1:
                    self.remarks.append(after_the_end(i + 1, left))
                break
            scores, number, dealer = list(state.scores), state.deal, state.view(None).dealer
        numbers = [value_of(deal, "dealNumber") for deal in self.deals]
        for i, (before, after) in enumerate(pairwise(numbers), 1):
            if type(before) is int and type(after) is int and after != before + 1:
                self.remarks.append(
                    f"After deal {i} the file's dealNumber goes from {quoted(before)} to {quoted(after)}."
                )
                break
        return replayed({**head, "scores": self.scores, "deal": kept, **names})

    def _dealt_again(self, i: int, account: Account) -> bool:
        """Whether the same dealer has the next deal, and this one does not show why."""
        following = self.written[i + 1 : i + 2]
        again = bool(following) and following[0].account.dealer == account.dealer
        if again and account.maker is None and not account.plays and not account.misdeal_by:
            self.remarks.append(
                f"The file's deal {i + 1} is left out: nobody made trumps, and the same dealer dealt again."
            )
            return True
        return False

    def _rebuilt(self, i: int, written: Written, number: int) -> dict[str, Any]:
        signs, doubtful, remark = self.doubts[i]
        account = written.account
        rebuilt = rebuild(account, self.options, last=i == len(self.deals) - 1)
        unsure = {PROPOSAL} if signs or (self.joker_unsure and account.turn_up == JOKER) else set()
        self.gaps[number] = Gaps(rebuilt.gaps.cards | doubtful, rebuilt.gaps.moves | unsure)
        self.half_seen += [{"deal": number, **signs}] * bool(signs)
        self.remarks += [f"Deal {number}: {remark}"] * bool(remark)
        self.half_seen += [{"deal": number, "move": n, "card": card} for n, card in rebuilt.half_seen.items()]
        self.remarks += [f"Deal {number}: {remark}" for remark in written.remarks + rebuilt.remarks]
        return rebuilt.deal


def _callers(account: Account, options: Mapping[str, Any]) -> list[int]:
    """Who may have called a misdeal: by the file's own rule if anyone could, and otherwise by either."""
    aces = {seat: sum(card[0] == "A" for card in account.hands[seat]) for seat in account.worthless}
    rules = ("farmers_hand", "ace_no_face")
    return [seat for seat in aces if options[rules[aces[seat]]]] or list(aces)


def _gift_first(accounts: list[Account], declared: bool) -> bool:
    """EGN's rule has the gift first, but a file may tell each exchange the other way round."""
    told = [account for account in accounts if account.alone and (account.made_room or account.partners_best)]
    if any(map(needs_gift_first, accounts)):
        return True
    return not all(account.room_first for account in told) if told else declared


def _score(metadata: Json, name: str) -> list[int]:
    score = each(metadata, name, int, 2)
    if len(score) == 1 or any(abs(points) > 10**6 for points in score):
        raise Fault(f"{name} must be the scores of the two sides.")
    return score * 2


def _names(metadata: Json, game: _Game) -> dict[str, list[object]]:
    players = get(metadata, "players", list, [])
    # Three cards to every trick are three players, if there are three names and nobody says he is alone.
    sizes = {len(trick) for each in game.written for trick in each.account.tricks[:-1]}
    declared = any(each.marked_alone for each in game.written)
    if len(players) > 4 or (len(players) < 4 and sizes == {len(players)} and not declared):
        raise Fault(f"it names {len(players)} players, and only four-hand EGN can be read.")
    if 0 < len(players) < 4:
        game.remarks.append(too_few_names(len(players)))
    names = [
        get(player if isinstance(player, dict) else {"name": player}, "name", str, "").strip()
        or f"Seat {seat}"
        for seat, player in enumerate(players)
    ]
    return {"names": seat_names(names, 4)} if names else {}

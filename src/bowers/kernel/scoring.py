"""The end of a deal: its points, from the score table, and who has won the game."""

from bowers.kernel import layout as at
from bowers.kernel.cards import everyone, of_call, team_of, tricks_of
from bowers.kernel.jit.portable_bits import count
from bowers.kernel.layout import BEFORE, SCORE, Words


def gain(rules: Words, row: int, making: int, tricks: int) -> int:
    return rules[rules[at.GAINS] + row * at.ROW_SIZE + 2 * tricks + 1 - making]


def made(rules: Words, deal: Words) -> bool:
    """Whether a finished deal had a maker, who made his contract."""
    if not deal[at.SIDE] or not deal[at.TRICKS]:
        return False
    tricks, call = tricks_of(deal, deal[at.SIDE]), deal[at.LAST_CALL]
    return tricks == 0 if of_call(rules, call, at.MISERE) else tricks >= of_call(rules, call, at.NEED)


def count_trick(rules: Words, deal: Words, seat: int) -> None:
    """Where the bidder counts first, the next to count is the adversary whose trick took him out."""
    if rules[at.BIDDER_FIRST] and not (
        rules[at.BY_CONTRACT] or deal[at.FIRST_OUT] or deal[at.SIDE] >> seat & 1
    ):
        team = team_of(rules, seat)
        if 0 < rules[at.TARGET] <= deal[BEFORE + seat] + gain(rules, deal[at.ROW], 0, tricks_of(deal, team)):
            deal[at.FIRST_OUT] = team


def score(rules: Words, deal: Words) -> None:
    side = deal[at.MAKERS] = deal[at.SIDE]
    if deal[at.CALLED] != at.NOBODY and count(side) == 1:
        deal[at.ROW] = at.LONE
    for seat in range(rules[at.PLAYERS]):
        making = side >> seat & 1
        fellows = (
            side if making else team_of(rules, seat) if rules[at.OWN_TRICKS] else everyone(rules) & ~side
        )
        deal[SCORE + seat] += gain(rules, deal[at.ROW], making, tricks_of(deal, fellows))
    finish(rules, deal)


def finish(rules: Words, deal: Words) -> None:
    deal[at.STEP] = at.DONE
    deal[at.WINNERS] = winners(rules, deal, deal[at.SIDE] if made(rules, deal) else 0)


def winners(rules: Words, deal: Words, successful: int) -> int:
    """Who has won the game on these scores. `successful` is the side that has just made its contract."""
    target, best, lowest, leaders = rules[at.TARGET], deal[SCORE], deal[SCORE], 0
    for seat in range(rules[at.PLAYERS]):
        best, lowest = max(best, deal[SCORE + seat]), min(lowest, deal[SCORE + seat])
        if rules[at.BIDDER_FIRST] and successful >> seat & 1 and 0 < target <= deal[SCORE + seat]:
            return successful
    if deal[at.FIRST_OUT]:
        return deal[at.FIRST_OUT]
    close = 0
    for seat in range(rules[at.PLAYERS]):
        leaders |= (deal[SCORE + seat] == best) << seat
        close += deal[SCORE + seat] > best - rules[at.LEAD]
    home = 0 < target <= best and not rules[at.BY_CONTRACT] and close <= 1 + rules[at.PAIRED]
    sunk = 0 < rules[at.FLOOR] <= -lowest
    return leaders if home or sunk or deal[at.NUMBER] == rules[at.DEALS] else 0


def margin(rules: Words, deal: Words, seat: int) -> float:
    """The seat's gain in this deal, less the average of the other sides'."""
    total, own = 0, deal[SCORE + seat] - deal[BEFORE + seat]
    sides = rules[at.PLAYERS] >> rules[at.PAIRED]
    for other in range(sides):
        total += deal[SCORE + other] - deal[BEFORE + other]
    return own - (total - own) / (sides - 1)

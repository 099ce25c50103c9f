"""Whose rating a game at an open table changes, and how it went for each of them."""

from collections.abc import Sequence
from typing import Literal

from bowers.app.rooms import catalogue
from bowers.app.rooms.settings import Contender, RoomSettings, Unseated, hash_secret

Result = Literal["won", "lost", "drew", "excused"]


def network_of(settings: RoomSettings, address: str) -> str:
    """Too short to say what the address was, and the same at this table alone."""
    return hash_secret(f"{settings.secret} {address}")[:5]


def with_contender(settings: RoomSettings, seat: int, person: str, address: str) -> RoomSettings:
    contender = Contender(holder=person, seat=seat, network=network_of(settings, address))
    return settings.replace(contenders=(*settings.contenders, contender))


def sides(settings: RoomSettings) -> list[list[Contender]]:
    """The contenders of each team, which may have none."""
    return [[each for each in settings.contenders if each.seat in team] for team in catalogue.teams(settings)]


def is_rated(settings: RoomSettings) -> bool:
    """People must be playing against people, and no two from one address."""
    networks = {each.network for each in settings.contenders}
    return 1 < len(networks) == len(settings.contenders) and sum(map(bool, sides(settings))) > 1


def _has(side: Sequence[Contender], person: str) -> bool:
    return any(each.holder == person for each in side)


def _is_deserted(settings: RoomSettings, person: str) -> bool:
    return any(each.left for side in sides(settings) for each in side if _has(side, person))


def with_departure(settings: RoomSettings, person: str) -> RoomSettings:
    """He has left during play."""
    name = settings.seats[settings.seats_of(person)[0]].name
    if is_rated(settings):
        gone = {"left": True, "excused": _is_deserted(settings, person)}
        contenders = [each.replace(**gone) if each.holder == person else each for each in settings.contenders]
    elif sum(map(bool, sides(settings))) > 1:
        contenders = list(settings.contenders)  # Or his going would make the game count for the others.
    else:
        contenders = [each for each in settings.contenders if each.holder != person]
    settings = settings.with_seats_abandoned(person).replace(contenders=tuple(contenders))
    return settings.noting(Unseated(holder=person, name=name, why="left"))


def results(settings: RoomSettings, winners: Sequence[int] | None) -> dict[str, Result]:
    """For each contender whose result is known. `winners` is None until the game is over.

    Only the first result that is found for him counts, so one whose rivals have all left may leave too.
    """
    if not is_rated(settings):
        return {}
    found: dict[str, Result] = {}
    teams = sides(settings)
    for side in teams:
        rivals = [each for other in teams if other is not side for each in other]
        deserted = any(each.left for each in side)
        for each in side:
            if each.left:
                found[each.holder] = "excused" if each.excused else "lost"
            elif all(rival.left for rival in rivals):
                found[each.holder] = "won"
            elif winners is not None and len(winners) == len(settings.seats):
                found[each.holder] = "drew"
            elif winners is not None and each.seat in winners:
                found[each.holder] = "won"
            elif winners is not None:
                found[each.holder] = "excused" if deserted else "lost"
    return found


def is_at_stake(settings: RoomSettings, person: str | None) -> bool:
    """Whether the game can still count as his loss."""
    if person is None or not _has(settings.contenders, person) or not is_rated(settings):
        return False
    return not _is_deserted(settings, person) and person not in results(settings, None)

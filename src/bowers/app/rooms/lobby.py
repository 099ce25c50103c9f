"""Before the deal: who sits where, the rules, and who already belongs to the table's circle."""

from dataclasses import replace

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal
from bowers.app.rooms import catalogue
from bowers.app.rooms.services import Bots
from bowers.app.rooms.settings import RoomSettings, Seat
from bowers.club.circle import Circle, Sitter
from bowers.core.words import name_key


def arranged(settings: RoomSettings, order: list[int]) -> RoomSettings:
    """`order` has, for each seat, the one whose sitter moves to it."""
    if sorted(order) != list(range(len(settings.seats))):
        raise Refusal("bad_request", f"order must have each seat once, from 0 to {len(settings.seats) - 1}.")
    return settings.replace(seats=tuple(settings.seats[number] for number in order))


def with_rules(settings: RoomSettings, rules: messages.TableRules, bots: Bots) -> RoomSettings:
    """At a smaller table the last free seats go, and everyone stays in the same order."""
    if settings.origin:
        raise Refusal("conflict", "This table plays a deal again, so its rules stay as they were.")
    plan = catalogue.settings_for(messages.NewTable(**rules.model_dump()), bots)
    seats, size = list(settings.seats), len(plan.seats)
    free = [n for n, seat in enumerate(seats) if not (seat.holder or seat.kept_for)]
    if len(seats) - len(free) > size:
        raise Refusal("conflict", f"That game has only {size} seats. Free some first.")
    while len(seats) > size:
        del seats[free.pop()]
    seats += [Seat(bot=seats[-1].bot)] * (size - len(seats))
    return settings.replace(game=plan.game, preset=plan.preset, options=plan.options, seats=tuple(seats))


def newcomers(settings: RoomSettings, circle: Circle) -> list[Sitter | None]:
    """Those who need the circle on their front page before they have played in it on this device.

    They are whoever gathers for its first game, and a member whose seat has just been given back to him.
    Anyone else with the link is a member only from the deal.
    """
    members = {name_key(each.name): each.identity for each in circle.members}
    given = {name_key(each.name) for each in settings.unseated if each.why == "given"}

    def is_new(name: str) -> bool:
        # One who has left the circle is still among its names, and may still be in his seat.
        if name in members:
            return name in given and members[name] in circle.people
        return not settings.host_awaited

    return [
        Sitter(seat.name, seat.person)
        for seat in settings.seats
        if seat.person and not seat.companion and is_new(name_key(seat.name))
    ]


def without_banned(settings: RoomSettings, circle: Circle) -> Circle:
    """One whom the host has removed must not go on to strike its games. They stay in the tally."""
    banned = {each.holder for each in settings.shut_out}
    return replace(circle, people={member: who for member, who in circle.people.items() if who not in banned})

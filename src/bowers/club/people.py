"""The organiser's commands for people. Each returns the evening, and a sentence for the log."""

from collections.abc import Sequence
from dataclasses import replace

from bowers.club.commands import Arrive, Attend, Exchange, Identify, Partner, Rename, Stay
from bowers.club.evening import CommandRefused, Evening, Player, Round, Sheet
from bowers.club.names import read_name
from bowers.club.organising import present_round
from bowers.club.pad import pad_for
from bowers.club.partnerships import partnered, sat_down, singles
from bowers.club.redraw import redrawn
from bowers.club.schedule import MOST_PLAYERS
from bowers.club.seating import Pair, Seating
from bowers.core.words import listing, name_key, quoted


def arrive(evening: Evening, command: Arrive, by: int | None, at: float) -> tuple[Evening, str]:
    known = len(evening.players)
    if known + len(command.names) > MOST_PLAYERS:
        raise CommandRefused(f"An evening takes up to {MOST_PLAYERS} people.")
    names = [read_name(name) for name in command.names]
    taken = {name_key(player.name) for player in evening.players}
    for name in names:
        _require_new(name, taken)
        taken.add(name_key(name))
    couples = _couples(evening, command)
    partners = {one: known + other for couple in couples for one, other in (couple, couple[::-1])}
    members = dict(enumerate(command.members, 1))
    players = (
        Player(name, partner=partners.get(n), member=members.get(n)) for n, name in enumerate(names, 1)
    )
    who = listing(names) if 0 < len(names) < 5 else f"{len(names)} people"
    return redrawn(evening, replace(evening, players=(*evening.players, *players))), f"{who} arrived."


def _couples(evening: Evening, command: Arrive) -> Sequence[Pair]:
    """Among those who arrive, by their places in the list."""
    count = len(command.names)
    if evening.settings.format != "pairs":
        return ()
    if command.pairs is None:
        substitutes = count <= len(singles(evening))
        return () if substitutes else [(first, first + 1) for first in range(1, count, 2)]
    places = [place for pair in command.pairs for place in pair]
    if len(set(places)) < len(places) or not all(1 <= place <= count for place in places):
        raise CommandRefused(
            f"A pair is two places in the list, from 1 to {count}, and nobody is in two pairs."
        )
    return command.pairs


def attend(evening: Evening, command: Attend, by: int | None, at: float) -> tuple[Evening, str]:
    player = evening.player(command.player)
    says = f"{player.name} {'came back' if command.here else 'left'}."
    changed = evening.with_player(command.player, replace(player, here=command.here))
    if evening.rounds and command.player in (round := evening.rounds[-1]).seating.present:
        counts = command.counts
        if counts is None:
            stands = evening.over or player.here == command.here or _finished(evening, round, command.player)
            counts = command.player not in round.gone if stands else command.here
        gone = tuple(sorted({*round.gone} - {command.player} if counts else {*round.gone, command.player}))
        if gone != round.gone:
            changed = changed.with_round(len(evening.rounds), replace(round, gone=gone))
            says += f" Round {len(evening.rounds)} {'counts' if counts else 'does not count'} for them."
    return changed if player.here == command.here else redrawn(evening, changed), says


def _finished(evening: Evening, round: Round, player: int) -> bool:
    """Whether his table has finished, or every table if he is sitting out."""
    pad, table = pad_for(evening.settings.rules), round.seating.table_of(player)

    def done(sheet: Sheet) -> bool:
        return bool(sheet.score or sheet.held or any(sheet.claims) or pad.verdict(sheet.lines).winners)

    return done(round.sheets[table - 1]) if table else all(map(done, round.sheets))


def rename(evening: Evening, command: Rename, by: int | None, at: float) -> tuple[Evening, str]:
    player, name = evening.player(command.player), read_name(command.name)
    _require_new(name, {name_key(other.name) for other in evening.players if other != player})
    return evening.with_player(command.player, replace(player, name=name)), f"{player.name} is now {name}."


def identify(evening: Evening, command: Identify, by: int | None, at: float) -> tuple[Evening, str]:
    player = evening.player(command.player)
    if any(other.identity == command.member for other in evening.players if other != player):
        raise CommandRefused(f"That member is at {evening.settings.title} already, under another name.")
    known = replace(player, member=command.member, not_members=command.not_members)
    if player.identity == command.member:
        says = f"{player.name} was told apart from a member with a similar name."
    else:
        says = f"{player.name} now counts as a different member of the club."
    return evening.with_player(command.player, known), says


def partner(evening: Evening, command: Partner, by: int | None, at: float) -> tuple[Evening, str]:
    one, other = evening.player(command.one), evening.player(command.other)
    if evening.settings.format != "pairs":
        raise CommandRefused("Partners change every round tonight.")
    if command.one == command.other or not (one.here and other.here):
        raise CommandRefused("Choose two people who are both here.")
    paired = partnered(evening, command.one, command.other)
    return redrawn(evening, paired), f"{one.name} and {other.name} are partners."


def stay(evening: Evening, command: Stay, by: int | None, at: float) -> tuple[Evening, str]:
    player, table = evening.player(command.player), command.table
    if table is not None and not 1 <= table <= len(evening.here) // 4:
        raise CommandRefused(f"There is no table {quoted(table)}.")
    says = f"{player.name} {f'stays at table {table}' if table else 'moves like everyone else'}."
    return redrawn(evening, evening.with_player(command.player, replace(player, table=table))), says


def exchange(evening: Evening, command: Exchange, by: int | None, at: float) -> tuple[Evening, str]:
    round, both = present_round(evening, command.round), (command.one, command.other)
    names = listing(evening.player(player).name for player in both)
    tables = [table for player in both if (table := round.seating.table_of(player))]
    if not tables or command.one == command.other:
        raise CommandRefused("Choose two people, at least one of whom is at a table.")
    sheets = list(round.sheets)
    for table in tables:
        sheet = sheets[table - 1]
        if sheet.score:
            raise CommandRefused(f"Table {table} has finished. Take its score out first.")
        if evening.settings.duplicate and (sheet.room or sheet.boards is not None):
            raise CommandRefused(
                f"Table {table} has seen the cards. A bot can stand in for anyone who has gone."
            )
        if sheet.room and tables.count(table) > 1:
            raise CommandRefused(
                f"Table {table} has been dealt on phones, so each would see the other's cards."
            )
        sheets[table - 1] = replace(sheet, claims=(None, None))
    seating = round.seating.exchanged(*both)
    for player in both:
        if not (evening.player(player).here or round.seating.table_of(player)):
            raise CommandRefused(f"{evening.name(player)} has left, and cannot take a chair.")
    # Whoever gives up his chair sits out, unless he has gone home.
    out = [player for player in seating.out if player not in both]
    out += [player for player in both if not seating.table_of(player) and evening.player(player).here]
    gone = tuple(player for player in round.gone if player not in both or not evening.player(player).here)
    round = replace(round, seating=Seating(seating.tables, tuple(out)), sheets=tuple(sheets), gone=gone)
    changed = sat_down(evening.with_round(command.round, round), both)
    return redrawn(evening, changed), f"Round {command.round}: {names} changed places."


def _require_new(name: str, taken: set[str]) -> None:
    if name_key(name) in taken:
        raise CommandRefused(
            f"{quoted(name)} is on the list already. If this is someone else, add an initial."
        )

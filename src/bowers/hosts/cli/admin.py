"""`bowers admin`: what the operator's page does, from a terminal."""

import sys
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from bowers.core.errors import BadOptions
from bowers.core.words import printable, quoted
from bowers.hosts.cli.environment import EnvironmentCommand

if TYPE_CHECKING:
    from bowers.hosts.server.operating import Service

T = TypeVar("T")

admin = typer.Typer(
    name="admin", help="Look after a server: its tables, clubs, people and disk. It may be running."
)

Data = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="The server's folder, if not your data folder.")
]
Database = Annotated[str | None, typer.Option(metavar="URL", help="The server's PostgreSQL, if it uses one.")]
Url = Annotated[str | None, typer.Option("--url", metavar="URL", help="The server's public address.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
What = Annotated[Literal["table", "club", "circle", "person"], typer.Argument()]
Code = Annotated[str, typer.Argument(metavar="CODE", help="Its code, or a person's id, as find shows it.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="As bowers admin find people shows it.")]

_SINGULAR: dict[str, Any] = {"tables": "table", "clubs": "club", "circles": "circle", "people": "person"}
_LONGEST = 100


class _Command(EnvironmentCommand):
    """A variable left in the environment must not agree to a deletion."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for option in self.params:
            if option.name in ("yes", "everyone"):
                option.envvar = None


_command = admin.command(cls=_Command)


def _operate(
    data: Path | None,
    database: str | None,
    work: "Callable[[Service, str], Awaitable[T]]",
    url: str | None = None,
) -> T:
    from bowers.hosts.server.operating import operate
    from bowers.system.folders import data_folder

    return operate(data or data_folder(), database, url, work)


def _order(data: Path | None, database: str | None, url: str | None = None, **fields: Any) -> None:
    from bowers.app.admin.protocol import AdminOrder
    from bowers.hosts.server import qr

    order = AdminOrder.model_validate(fields | {"id": _checked(fields.get("id", ""))})
    answer = _operate(data, database, lambda service, origin: service.obey(order, origin), url)
    if not answer["done"]:
        if not (sys.stdin and sys.stdin.isatty()):
            raise BadOptions(f"{answer['message']} Add --yes to go ahead.")
        typer.confirm(f"{printable(answer['message'])} Go ahead?", abort=True)
        return _order(data, database, url, **fields | {"sure": True})
    print(printable(answer["message"]))
    if link := answer["link"]:
        print(link)
        if sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf"):
            print(qr.for_terminal(link))
    return None


def _checked(words: str) -> str:
    if len(words) > _LONGEST or words.encode(errors="replace").decode() != words:
        raise BadOptions(f"{quoted(words)} is no code or name.")
    return words


@_command
def status(data: Data = None, database: Database = None) -> None:
    """Show how much is stored, the disk used, and the backups."""
    for line in _operate(data, database, lambda service, _: service.status())["lines"]:
        print(printable(line))


@_command
def find(
    what: Annotated[Literal["tables", "clubs", "circles", "people"], typer.Argument()],
    words: Annotated[str, typer.Argument(metavar="[WORDS]", help="A code, an id, or part of a name.")] = "",
    data: Data = None,
    database: Database = None,
) -> None:
    """List the latest 50 that match."""
    found = _operate(data, database, lambda service, _: service.find(_SINGULAR[what], _checked(words)))
    for entry in found["entries"]:
        day = f"{datetime.fromtimestamp(entry['updated']):%Y-%m-%d}" if entry["updated"] else " " * 10
        print(printable(f"{entry['id']}  {day}  {entry['title']}: {entry['about']}"))
        for person in entry["people"]:
            print(printable(f"    {person['id']}  {person['name']}"))
    if found["more"] or not found["entries"]:
        print("There are more. Give a name or a code." if found["more"] else f"No {what} were found.")


@_command
def close(what: What, code: Code, data: Data = None, database: Database = None) -> None:
    """Keep everyone out of it, and delete nothing. For a person, it is a ban."""
    _order(data, database, action="close", what=what, id=code)


@_command
def reopen(what: What, code: Code, data: Data = None, database: Database = None) -> None:
    """Undo close."""
    _order(data, database, action="reopen", what=what, id=code)


@_command
def delete(what: What, code: Code, yes: Yes = False, data: Data = None, database: Database = None) -> None:
    """Delete it for good. A club or a circle takes its tables with it."""
    _order(data, database, action="delete", what=what, id=code, sure=yes)


@_command
def ban(id: Id, data: Data = None, database: Database = None) -> None:
    """Keep a person out, on all his devices."""
    _order(data, database, action="ban", id=id)


@_command
def unban(id: Id, data: Data = None, database: Database = None) -> None:
    """Undo ban."""
    _order(data, database, action="unban", id=id)


@_command
def retain(
    days: Annotated[str, typer.Argument(metavar="DAYS", help="A number, or forever.")],
    yes: Yes = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Set how long finished games are stored. Those of circles, clubs and challenges stay."""
    from bowers.app.admin.protocol import MOST_DAYS

    if days != "forever" and not (days.isdecimal() and len(days) < 9 and 1 <= int(days) <= MOST_DAYS):
        raise BadOptions(f"Give a number of days from 1 to {MOST_DAYS:,}, or forever; not {quoted(days)}.")
    _order(data, database, action="retain", days=None if days == "forever" else int(days), sure=yes)


@_command
def invite(url: Url = None, data: Data = None, database: Database = None) -> None:
    """Make a link that lets people in to an --invite-only server."""
    _order(data, database, url, action="invite")


@_command
def uninvite(
    id: Id = "",
    everyone: Annotated[bool, typer.Option("--everyone", help="All but the operators.")] = False,
    yes: Yes = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Make a member need a new invitation."""
    if bool(id) == everyone:
        raise BadOptions("Give a person's id, or --everyone.")
    _order(data, database, action="uninvite_all" if everyone else "uninvite", id=id, sure=yes)


@_command
def withdraw(data: Data = None, database: Database = None) -> None:
    """End every invitation made so far. Members stay members."""
    _order(data, database, action="withdraw")


@_command
def link(url: Url = None, data: Data = None, database: Database = None) -> None:
    """Make a link that opens the operator's page on one device."""
    _order(data, database, url, action="link")


@_command
def sign_out(data: Data = None, database: Database = None) -> None:
    """Take the operator's page from every device that has it."""
    _order(data, database, action="sign_out")

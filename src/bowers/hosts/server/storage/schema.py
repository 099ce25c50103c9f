"""The database's tables, in SQLite and in PostgreSQL alike.

A version may only add tables, columns and indexes, so that the servers of the last can run beside it.
A `holder` or `person` is a person's id, and a column marked JSON holds that as text.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    inspect,
    text,
)

_METADATA = MetaData()
_table = partial(Table, sqlite_with_rowid=False)
"""For small rows, which SQLite then keeps in the index of their key."""


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _part_of(name: str, owner: str, **options: Any) -> Column[Any]:
    options = options or {"primary_key": True}
    return Column(name, Text, ForeignKey(f"{owner}.code", ondelete="CASCADE"), nullable=False, **options)


def _column(name: str, kind: Any = Text, default: str | None = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


_UNSTARTED = text("opening IS NULL")

# Tables

Table(
    "tables", _METADATA,
    _key("code"),
    _column("arrangement"),  # JSON: settings, seats and the secret
    Column("opening", Text),  # the record before the first move, with its seed and every option
    _column("version", Integer),
    _column("standing"),  # JSON: enough to list the game without replaying it
    _column("updated", Double),
    _column("revision", Integer, "0"),  # Each write names the last, so two writers cannot both succeed.
    Index("tables_unstarted", "code", sqlite_where=_UNSTARTED, postgresql_where=_UNSTARTED),
)  # fmt: skip
_table(
    "steps", _METADATA,
    _part_of("code", "tables"), _key("version", Integer),
    _column("seat", Integer), _column("agent"), _column("moves"), _column("chosen", Integer),
)  # fmt: skip
_table(
    "listings", _METADATA, _part_of("code", "tables"), _key("holder"), Index("listings_by_holder", "holder")
)
Table("endings", _METADATA, _part_of("code", "tables"), _column("ending"))  # JSON, of a finished game
Table("chats", _METADATA, _part_of("code", "tables"), _column("lines"))
# Whoever a table's settings or chat have named, by the start of his id.
_table(
    "mentions", _METADATA, _part_of("code", "tables"), _key("handle"), Index("mentions_by_handle", "handle")
)
# Who is at a table, as JSON, at each of several servers.
_table("presence", _METADATA, _key("code"), _key("server"), _column("visitors"))

# Clubs and challenges

Table(
    "evenings", _METADATA,
    _key("code"), _column("club"),
    _column("season"),  # empty if it counts for none
    _column("outline"),  # JSON: all but its sheets and its log
    _column("added", Double, "0"),
    Index("evenings_by_club", "club"),
)  # fmt: skip
_table(
    "sheets", _METADATA,
    _part_of("evening", "evenings"), _key("round", Integer), _key("number", Integer), _column("sheet"),
)  # fmt: skip
_table("events", _METADATA, _part_of("evening", "evenings"), _key("number", Integer), _column("event"))
_table(
    "phones", _METADATA,
    _part_of("evening", "evenings"), _key("player", Integer), _column("holder"),
    Index("phones_by_holder", "holder"),
)  # fmt: skip
# The secret is a person, or the digest of the key in an organiser's link.
_table("organisers", _METADATA, _key("secret"), _key("club"))
# A deal of the day's code is the game and the date. The terms are JSON: rules, bots and the seed.
Table("challenges", _METADATA, _key("code"), _column("terms"))
Table(
    "attempts", _METADATA,
    _part_of("challenge", "challenges", unique=False), _column("holder"), _column("name"),
    _part_of("room", "tables", unique=True),
    Column("boards", Text),  # JSON, once it is over and has been compared
    _column("added", Double, "0"),
    UniqueConstraint("challenge", "holder"), Index("attempts_by_holder", "holder"),
)  # fmt: skip

# My play, as it is downloaded, and the files given for review

Table("journals", _METADATA, _key("holder"), _column("journal"))
Table("uploads", _METADATA, _key("id"), _column("opened", Double), _column("file", LargeBinary))

# People. Only one who has a name or named rules is in `people`.

Table(
    "people", _METADATA,
    _key("id"), _column("name", Text, ""), _column("rules", Text, "[]"), _column("revision", Integer, "0"),
)  # fmt: skip
# A token that is not here is a person, whose id is its digest.
Table(
    "devices", _METADATA,
    _key("digest"), _column("person"), _column("label"), _column("added", Double), _column("seen", Double),
    Index("devices_by_person", "person"),
)  # fmt: skip
Table(
    "recovery_codes",
    _METADATA,
    _key("digest"),
    _column("person"),
    Index("recovery_codes_by_person", "person"),
)
Table(
    "passkeys", _METADATA,
    _key("id"), _column("person"), _column("public_key", LargeBinary), _column("uses", BigInteger),
    _column("label"), _column("added", Double), Index("passkeys_by_person", "person"),
)  # fmt: skip
_table(
    "one_time_keys", _METADATA,
    _key("digest"), _column("owner"), _column("lapses", Double), Index("one_time_keys_by_time", "lapses"),
)  # fmt: skip
_table(
    "blocks", _METADATA,
    _key("person"), _key("handle"), _column("name"), _column("kind"), Index("blocks_by_handle", "handle"),
)  # fmt: skip
_table(
    "ratings", _METADATA,
    _key("person"), _key("game"), _column("mu", Double), _column("sigma", Double), _column("games", Integer),
)  # fmt: skip
_table(
    "rated_games", _METADATA,
    _part_of("code", "tables"), _key("person"), _column("result"), _column("change", Integer),
    Index("rated_games_by_person", "person"),
)  # fmt: skip

# Circles, and their games, as JSON

Table("circles", _METADATA, _key("code"), _column("circle"), _column("updated", Double))
_table(
    "circle_people", _METADATA,
    _part_of("circle", "circles"), _key("person"), Index("circle_people_by_person", "person"),
)  # fmt: skip
_table("circle_games", _METADATA, _part_of("circle", "circles"), _key("id"), _column("game"))

# Who may come in, and what the operator has decided. A handle is the start of a person's id.

_table(
    "members", _METADATA,
    _key("handle"), _column("inviter"), Column("invitation", Text), _column("added", Double),
)  # fmt: skip
# Not a digest, since it is put in each link that its maker is shown.
_table(
    "invitations", _METADATA,
    _key("code"), _column("maker"), _column("lapses", Double), Index("invitations_by_maker", "maker"),
)  # fmt: skip
_table("bans", _METADATA, _key("handle"), _column("added", Double))
# The cause is what was closed by name: this, or its club or circle.
_table("closures", _METADATA, _key("place"), _key("code"), _key("cause"))
_table("operators", _METADATA, _key("digest"), _column("lapses", Double))
_table("server_settings", _METADATA, _key("name"), _column("value"))

# Versions 1 and 2 were only ever in SQLite.
_FILL_3 = (
    "UPDATE evenings SET added = rowid",
    "UPDATE attempts SET added = rowid",
    """
    INSERT OR IGNORE INTO mentions SELECT code, substr(found.atom, 1, 20)
    FROM tables, json_tree(CASE WHEN json_valid(arrangement) THEN arrangement ELSE '{}' END) AS found
    WHERE found.key IN ('holder', 'host', 'kept_for') AND length(found.atom) = 64
    """,
)


class Schema(NamedTuple):
    version: int
    metadata: MetaData
    fills: Mapping[int, Sequence[str]]
    """For each version, what works out the data of its additions. Never edit one that has been released."""

    def migrate(self, connection: Connection, version: int) -> None:
        """From that version, or from 0 for an empty database. The caller has begun a transaction."""
        if version == self.version:
            return
        self.metadata.create_all(connection, checkfirst=version > 0)
        if version:
            self._add_columns(connection)
            for later in range(version + 1, self.version + 1):
                for statement in self.fills.get(later, ()):
                    connection.exec_driver_sql(statement)

    def _add_columns(self, connection: Connection) -> None:
        from alembic.migration import MigrationContext
        from alembic.operations import Operations

        operations, found = Operations(MigrationContext.configure(connection)), inspect(connection)
        for table in self.metadata.sorted_tables:
            present = {column["name"] for column in found.get_columns(table.name)}
            for each in table.columns:
                if each.name not in present:
                    operations.add_column(table.name, _unattached(each))
            for index in table.indexes:
                index.create(connection, checkfirst=True)


def _unattached(column: Column[Any]) -> Column[Any]:
    default = getattr(column.server_default, "arg", None)
    return Column(column.name, column.type, nullable=column.nullable, server_default=default)


SCHEMA = Schema(4, _METADATA, {3: _FILL_3})

"""`bowers backup` and `bowers restore`: copy the server's games, and put a copy back."""

from pathlib import Path
from typing import Annotated

import typer

from bowers.core.words import counted, printable

Folder = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="The server's folder, if not your data folder.")
]
Database = Annotated[
    str | None, typer.Option(metavar="URL", help="Refused: PostgreSQL has pg_dump and pg_restore.")
]
"""Taken only to be refused: the folder of a server on PostgreSQL may still hold an old SQLite file."""


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy. An earlier backup is replaced.")],
    data: Folder = None,
    database: Database = None,
) -> None:
    """Copy the games played in the browser. The server may be running."""
    from bowers.hosts.server.storage.backup import back_up, must_be_sqlite
    from bowers.system.folders import data_folder

    must_be_sqlite(database)
    tables = back_up(data or data_folder(), file)
    print(printable(f"Copied {counted(tables, 'table')} to {file}."))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy made by bowers backup.")],
    data: Folder = None,
    database: Database = None,
) -> None:
    """Put a backup in place of the games played in the browser. Stop the server first."""
    from bowers.hosts.server.storage import backup
    from bowers.system.folders import data_folder

    backup.must_be_sqlite(database)
    folder = data or data_folder()
    tables, set_aside = backup.restore(file, folder)
    print(printable(f"Restored {counted(tables, 'table')} to {folder}."))
    if set_aside:
        print(printable(f"The database that was there is in {set_aside}."))


def copy_database(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An empty database: postgresql://USER@HOST/NAME.")
    ],
    data: Folder = None,
) -> None:
    """Copy the games played in the browser to PostgreSQL, and check the copy. Stop the server first."""
    from bowers.system.extras import require
    from bowers.system.folders import data_folder

    require("psycopg", "postgres")
    from bowers.hosts.server.storage.copying import copy_to_postgres

    counts = copy_to_postgres(data or data_folder(), url)
    print(
        f"Copied {counted(counts['tables'], 'table')}. All {sum(counts.values()):,} rows read back the same."
    )

"""The two routes that only the offline site has. `app/routes.py` has those that it shares."""

from bowers.app.routing import PersonId, Request, RouteTable
from bowers.hosts.offline import importing, restoring
from bowers.hosts.offline.application import OfflineApp
from bowers.hosts.offline.backup import Backup

routes = RouteTable()


@routes.add("POST", "/api/records")
async def open_record(request: Request[OfflineApp], person: PersonId, file: bytes) -> importing.Imported:
    """A table that goes on from where a file stops."""
    settings, imported = importing.read_game(file, request.app.rooms.services)
    table = await request.app.open_table(settings, person, request.address)
    return {**imported, "code": table["code"]}


@routes.add("POST", "/api/backup")
async def restore(request: Request[OfflineApp], person: PersonId, file: bytes) -> restoring.Restored:
    practice = request.app.practice(request.address)
    return await restoring.restore(Backup(file), request.app.database, practice, person)

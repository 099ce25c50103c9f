"""The route that reads a list of names."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from bowers.app.club import name_lists
from bowers.app.protocol.names import NamesAsked, NamesRead
from bowers.club.names import LARGEST_LIST
from bowers.hosts.server.dependencies import app_state, body

router = APIRouter()


@router.post("/api/names", openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}})
async def list_of_names(request: Request, asked: Annotated[NamesAsked, Query()]) -> NamesRead:
    given = await body(request, LARGEST_LIST, "A list of names")
    return await app_state(request).workers.names.run(name_lists.list_of_names, given, asked)

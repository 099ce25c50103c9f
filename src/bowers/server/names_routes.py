"""The route that reads a list of names."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from bowers.club.names import LARGEST_LIST
from bowers.rooms import name_lists
from bowers.server.dependencies import body, parts
from bowers.wire.names import NamesAsked, NamesRead

router = APIRouter()


@router.post("/api/names", openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}})
async def list_of_names(request: Request, asked: Annotated[NamesAsked, Query()]) -> NamesRead:
    given = await body(request, LARGEST_LIST, "A list of names")
    return await parts(request).workers.names.run(name_lists.list_of_names, given, asked)

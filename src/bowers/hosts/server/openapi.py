"""The OpenAPI document: the routes, with the socket's messages among its components."""

from typing import Any

from fastapi import FastAPI, Response
from pydantic import TypeAdapter

from bowers.app.protocol import club, messages, table

_REF = "#/components/schemas/{model}"

TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}]}
"""The `openapi_extra` of a route that reads a token but may answer without one."""


def takes(model: type[messages.Strict]) -> dict[str, Any]:
    """A route's `openapi_extra`. Routes read their own bodies, so as to stop at the size limit."""
    schema = {"$ref": _REF.format(model=model.__name__)}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def gives(media_type: str) -> dict[str, Any]:
    """The arguments of a route that answers with a file."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


class Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema:
            return self.openapi_schema
        document = super().openapi()
        shapes: tuple[Any, ...] = (
            table.ServerMessage,
            messages.ClientMessage,
            club.ClubRequest,
            club.ClubNews,
            *messages.Strict.__subclasses__(),
            *club.ClubRules.__subclasses__(),
        )
        _, found = TypeAdapter.json_schemas(
            [(n, "validation", TypeAdapter(shape)) for n, shape in enumerate(shapes)], ref_template=_REF
        )
        for name, schema in found["$defs"].items():
            namesake = document["components"]["schemas"].get(name, schema)
            if set(namesake.get("properties", ())) != set(schema.get("properties", ())):
                raise TypeError(f"Two shapes on the wire are called {name}, and one would hide the other.")
        schemas = document["components"]["schemas"] = found["$defs"] | document["components"]["schemas"]
        for schema in schemas.values():
            # Said outright, it would let a misspelt field pass the page's type check.
            if schema.get("additionalProperties") is True:
                del schema["additionalProperties"]
        return document

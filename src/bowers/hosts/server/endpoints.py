"""Serving a `Route` with FastAPI, which validates its parameters and body and describes it in OpenAPI."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi import Request as HttpRequest
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.datastructures import MutableHeaders

from bowers.app.protocol import messages
from bowers.app.protocol.refusal import Refusal, retrying
from bowers.app.rooms.settings import hash_secret
from bowers.app.routing import BodyLimit, File, Request, Route
from bowers.hosts.server.addresses import visitor_address
from bowers.hosts.server.application import ServerApp, ServerRequest
from bowers.hosts.server.gate import pass_gate

_BEARER = HTTPBearer(scheme_name="token", description="64 lower-case hex digits.", auto_error=False)


def add_route(router: APIRouter, route: Route) -> None:
    class CheckedRoute(APIRoute):
        def get_route_handler(self) -> Any:
            return partial(_check_and_handle, route, super().get_route_handler())

    options: dict[str, Any] = {"response_model": route.response_model}
    if route.returns is not File:
        options["response_model"] = route.returns
    elif not route.response_model:
        content: dict[str, Any] = {route.media_type.partition(";")[0]: {}}
        options |= {"response_class": Response, "responses": {200: {"content": content}}}
    if tokens := {access.token for access in route.access.values() if access.token}:
        options["dependencies"] = [Depends(_BEARER)]
        # An empty requirement is how OpenAPI says that the token is optional.
        options["openapi_extra"] = None if "required" in tokens else {"security": [{}]}
    router.add_api_route(
        route.path,
        _endpoint(route),
        methods=[route.method],
        name=route.handler.__name__,
        status_code=route.status,
        route_class_override=CheckedRoute,
        **options,
    )


def _endpoint(route: Route) -> Callable[..., Awaitable[Any]]:
    """The handler, under a signature of only what FastAPI is to supply."""
    keyword = partial(Parameter, kind=Parameter.KEYWORD_ONLY)
    in_path = {name: keyword(name, annotation=str) for name in re.findall(r"\{(\w+)\}", route.path)}
    own = {}
    for each in route.parameters:
        annotation = each.annotation if each.name in in_path else Annotated[each.annotation, Query()]
        own[each.name] = keyword(each.name, annotation=annotation, default=each.default)
    if (body := route.body) and body.annotation is bytes:
        own[body.name] = keyword(body.name, annotation=Annotated[bytes, Body(media_type="*/*")], default=b"")
    elif body:
        own[body.name] = keyword(body.name, annotation=body.annotation)

    async def endpoint(http: HttpRequest, **values: Any) -> Any:
        answer = await retrying(partial(http.state.handler, **{name: values[name] for name in own}))
        if not isinstance(answer, File):
            return answer
        headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'} if answer.name else None
        return Response(answer.content, media_type=route.media_type, headers=headers)

    parameters = [keyword("http", annotation=HttpRequest), *(in_path | own).values()]
    endpoint.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return endpoint


async def _check_and_handle(
    route: Route, handle: Callable[[HttpRequest], Awaitable[Response]], http: HttpRequest
) -> Response:
    """FastAPI would read a body of any size, and before its dependencies could refuse the sender."""
    app: ServerApp = http.app.state.server
    bearer = await _BEARER(http)
    is_token = bearer and re.fullmatch(messages.TOKEN_PATTERN, bearer.credentials)
    device = hash_secret(bearer.credentials) if bearer and is_token else ""
    is_personal = device and any(access.token for access in route.access.values())
    person = await app.rooms.services.directory.person_of(device) if is_personal else None
    origin = app.site.for_friends(http.headers["host"])
    request = Request(
        app,
        http.path_params,
        person,
        visitor_address(http.client),
        origin,
        has_left=http.is_disconnected,
        device=device,
        headers=http.headers,
        invitation=await pass_gate(
            app, route, person, device, http.headers, http.path_params.get("code", "")
        ),
    )
    async with route.admit(request) as granted:
        http.state.handler = partial(route.handler, request, **granted)
        if route.body:
            data = await _read_body(http, request, route.body_limit)
            http = _ReadRequest(http, data, is_json=route.body.annotation is not bytes)
        response = await handle(http)
    response.headers.update(request.answer_headers)
    return response


async def _read_body(http: HttpRequest, request: ServerRequest, limit: BodyLimit) -> bytes:
    most = limit.size(request.app.limits)
    too_large = Refusal("too_large", f"{limit.subject} can have at most {most:,} bytes.")
    if int(http.headers.get("content-length", 0)) > most:
        raise too_large
    data = bytearray()
    try:
        async with asyncio.timeout(request.app.limits.body_seconds):
            async for chunk in http.stream():
                data += chunk
                if len(data) > most:
                    raise too_large
                request.app.quotas.received.spend(request.address, len(chunk))
    except TimeoutError:
        raise Refusal("bad_request", f"{limit.subject} took too long to arrive.") from None
    return bytes(data)


class _ReadRequest(HttpRequest):
    """A request whose body has arrived. The route says whether it is JSON, since `curl -d` says otherwise."""

    def __init__(self, http: HttpRequest, data: bytes, is_json: bool) -> None:
        super().__init__(http.scope)
        self._data, self._object = data, messages.read_body(data) if is_json else None
        MutableHeaders(scope=self.scope)["content-type"] = "application/json" if is_json else "*/*"

    async def body(self) -> bytes:
        return self._data

    async def json(self) -> Any:
        return self._object

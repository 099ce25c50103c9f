"""A WebSocket, as a room's channel."""

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from bowers.app.rooms.client import Disconnected

# Starlette and uvicorn have three ways to say that the other end has gone.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


class SocketChannel:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self) -> str | bytes:
        try:
            frame = await self._socket.receive()
        except _GONE:
            raise Disconnected from None
        if frame["type"] == "websocket.disconnect":
            raise Disconnected
        return frame.get("text") or frame.get("bytes") or ""

    async def send(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def close(self, code: int) -> None:
        await self._send({"type": "websocket.close", "code": code, "reason": ""})

    async def _send(self, frame: Message) -> None:
        try:
            await self._socket.send(frame)
        except _GONE:
            raise Disconnected from None

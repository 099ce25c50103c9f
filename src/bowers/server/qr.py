"""QR codes, drawn off the event loop."""

import asyncio
import io

import segno


def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")


async def svg(link: str) -> bytes:
    out = io.BytesIO()
    await asyncio.to_thread(lambda: _code(link).save(out, kind="svg", scale=6, light="#fff"))
    return out.getvalue()


async def data_uri(link: str) -> str:
    return await asyncio.to_thread(lambda: str(_code(link).svg_data_uri(scale=6, light="#fff")))


def for_terminal(link: str) -> str:
    out = io.StringIO()
    _code(link).terminal(out, compact=True, border=2)
    return out.getvalue()

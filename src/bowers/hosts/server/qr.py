"""QR codes."""

import io

import segno


def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")


def image(link: str) -> bytes:
    out = io.BytesIO()
    _code(link).save(out, kind="svg", scale=6, light="#fff")
    return out.getvalue()


def data_uri(link: str) -> str:
    return str(_code(link).svg_data_uri(scale=6, light="#fff"))


def for_terminal(link: str) -> str:
    out = io.StringIO()
    _code(link).terminal(out, compact=True, border=2)
    return out.getvalue()

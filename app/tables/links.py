"""Links to this server, with their QR codes."""

import io
import sys

import segno

from tranque.app.schemas import Schema

# A code must be dark on light, whatever the terminal's own colours are.
_LIGHT_ON_DARK, _DARK, _LIGHT, _PLAIN = "\x1b[97;40m", "\x1b[40m", "\x1b[107m", "\x1b[0m"


class QrLink(Schema):
    url: str
    qr: str


class OwnerLink(Schema):
    """`url` and `qr` are null if the server has no https."""

    key: str
    url: str | None
    qr: str | None


def link_to(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def qr_link(url: str) -> QrLink:
    return QrLink(url=url, qr=qr_code(url))


def qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=8, border=3, light="#fff")


def owner_link(key: str, secure_site: str | None) -> OwnerLink:
    url = secure_site and f"{secure_site}/owner/{key}"
    return OwnerLink(key=key, url=url, qr=url and qr_code(url))


def terminal_code(link: str) -> list[str]:
    code = segno.make(link)
    if (sys.stdout.encoding or "").lower() != "utf-8":
        rows = code.matrix_iter(border=2)
        return ["".join(f"{_DARK if dark else _LIGHT}  " for dark in row) + _PLAIN for row in rows]
    code.terminal(blocks := io.StringIO(), compact=True, border=2)
    return [_LIGHT_ON_DARK + row + _PLAIN for row in blocks.getvalue().splitlines()]

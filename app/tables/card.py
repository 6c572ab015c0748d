"""The card that stays on the table: QR codes for the Wi-Fi and for the page, as an SVG to print."""

from html import escape

import segno
from segno.helpers import make_wifi_data

from tranque.firmware.appliance import HOTSPOT_ADDRESS, Hotspot
from tranque.firmware.network import local_name

_COLUMN, _CODE = 88, 60  # millimetres


def wifi_code(hotspot: Hotspot) -> str:
    return str(make_wifi_data(hotspot.name, hotspot.password, "WPA"))


def table_card(key: str, port: int, hotspot: Hotspot | None) -> str:
    """It uses the machine's name, as its address may change, or a hotspot's fixed one."""
    site = f"{HOTSPOT_ADDRESS if hotspot else local_name()}:{port}"
    spaced = " ".join(key[n : n + 4] for n in range(0, len(key), 4))
    steps = [("Abre el marcador", "Open the score", f"http://{site}/join/{key}", site, spaced)]
    if hotspot:
        joining = ("Conéctate al Wi-Fi", "Join the Wi-Fi", wifi_code(hotspot))
        steps.insert(0, (*joining, hotspot.name, hotspot.password))
    width = _COLUMN * len(steps)
    parts = [
        f'<rect x=".3" y=".3" width="{width - 0.6}" height="119.4" rx="4" fill="#fff" stroke="#888"'
        ' stroke-width=".3"/>',
        _text(width / 2, 13, "Tranque", 9, bold=True),
    ]
    for n, (spanish, english, content, name, secret) in enumerate(steps):
        middle, number = _COLUMN * (n + 0.5), f"{n + 1}. " if hotspot else ""
        parts += [
            _text(middle, 25, number + spanish, 5.5, bold=True),
            _text(middle, 31, english, 4),
            _code(content, middle - _CODE / 2, 36),
            _text(middle, 105, name, min(4.5, 130 / len(name or " "))),
            _text(middle, 112, secret, min(4.5, 120 / len(secret or " ")), bold=True),
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="120mm"'
        f' viewBox="0 0 {width} 120" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>\n"
    )


def _text(x: float, y: float, words: str, size: float, bold: bool = False) -> str:
    font = f'font-size="{size:.2f}" font-weight="{700 if bold else 400}"'
    return f'<text x="{x}" y="{y}" {font}>{escape(words)}</text>'


def _code(content: str, left: float, top: float) -> str:
    code = segno.make(content, error="m", micro=False)
    scale = _CODE / code.symbol_size(border=0)[0]
    drawn = code.svg_inline(border=0, svgclass=None, lineclass=None)
    return f'<g transform="translate({left} {top}) scale({scale:.4f})">{drawn}</g>'

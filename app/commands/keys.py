"""`tranque key` and `tranque card`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tranque.app.commands.common import AsJson, Data, Port, print_json
from tranque.app.store.files.atomic import write_whole
from tranque.app.store.files.keys import FIRST_TABLE, OWNER, Keys
from tranque.app.store.files.server_lock import address_of
from tranque.app.store.folder import default_folder
from tranque.app.tables.card import table_card
from tranque.app.tables.links import link_to, owner_link, terminal_code
from tranque.firmware.appliance import HOTSPOT_ADDRESS, hotspot_of
from tranque.firmware.network import lan_addresses, local_name


def key(data: Data = None, as_json: AsJson = False) -> None:
    """Show the owner's key, and the link that makes a phone the owner's."""
    folder = data or default_folder()
    server, hotspot = address_of(folder), HOTSPOT_ADDRESS if hotspot_of(folder) else None
    host = server.host or hotspot or next(iter(lan_addresses()), local_name())
    site = link_to(host, server.https_port, "https") if server.https_port else None
    link = owner_link(Keys(folder).token(OWNER), site)
    if as_json:
        print_json(link)
        return
    lines = [f"The owner's key: {link.key}", "It can do everything, so keep it off the tables."]
    if link.url:
        lines += ["", *terminal_code(link.url), "", f"Scan the code, or open {link.url}"]
        lines += ["The browser warns once about the certificate, which is this machine's own."]
    else:
        lines += [
            "It works only over https, which is off. Start Tranque with another --https-port."
        ]
    Console(soft_wrap=True).print(Text.from_ansi("\n".join(lines)))


def card(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An SVG, or - for standard output.")],
    data: Data = None,
    port: Port = 8000,
) -> None:
    """Write a card to print, with the QR code that lets a phone keep score."""
    folder = data or default_folder()
    drawing = table_card(Keys(folder).token(FIRST_TABLE), port, hotspot_of(folder))
    if str(file) == "-":
        print(drawing.encode("ascii", "xmlcharrefreplace").decode(), end="")
    else:
        write_whole(file, drawing.encode())
        print(f"Open {file} in a browser, and print it. It holds table 1's key.")

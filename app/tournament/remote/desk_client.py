"""Reach a tournament's desk over HTTP, on the home network only."""

import ipaddress
import socket
from urllib.parse import urlsplit

import httpx2
from pydantic import ValidationError

from tranque.app.schemas import Text
from tranque.app.store.files.document import Document
from tranque.app.tournament.remote.protocol import (
    VERSION,
    VERSION_HEADER,
    Reply,
    Report,
    check_versions,
)
from tranque.scoring.messages import Message, Refusal, quoted

_PATIENCE_SECONDS = 5
_MOST_REPLY_BYTES = 2_000_000

_NOT_LOCAL = Message(
    "not_local",
    "{address} is not an address on this network, such as 192.168.1.20:8000.",
    "{address} no es una dirección de esta red, como 192.168.1.20:8000.",
)
_UNREACHABLE = Message(
    "desk_unreachable",
    "The tournament's desk cannot be reached.",
    "No hay conexión con la organización del torneo.",
)


class Membership(Document):
    address: str = ""
    code: str = ""
    tournament: str = ""
    table: int = 0


def send_report(desk: Membership, report: Report) -> Reply:
    try:
        return Reply.model_validate_json(
            send(desk, "POST", "/api/reports", report.model_dump_json().encode())
        )
    except ValidationError as error:
        raise Refusal(_UNREACHABLE) from error


def send(desk: Membership, method: str, path: str, body: bytes) -> bytes:
    host, port = local_address(desk.address)
    headers = {
        "Authorization": f"Bearer {desk.code}",
        "Content-Type": "application/json",
        VERSION_HEADER: VERSION,
    }
    url = f"http://{host}:{port}{path}"
    try:
        with (
            # Plain http on the home network: no proxy, and no certificates to load.
            httpx2.Client(timeout=_PATIENCE_SECONDS, trust_env=False, verify=False) as client,
            client.stream(method, url, content=body, headers=headers) as response,
        ):
            answer = next(response.iter_raw(_MOST_REPLY_BYTES), b"")
        if response.status_code == 200:
            check_versions(desk=response.headers.get(VERSION_HEADER, ""), table=VERSION)
            return answer
        said = Text.model_validate_json(answer, extra="ignore")
    except (httpx2.HTTPError, ValidationError) as error:
        raise Refusal(_UNREACHABLE) from error
    raise Refusal(Message(said.reason[:300], said.message[:300], said.message_es[:300]))


def local_address(address: str) -> tuple[str, int]:
    """A phone names the desk, so it may only be on the home network."""
    try:
        parts = urlsplit(address if "//" in address else f"//{address}")
        name, port = parts.hostname or "", parts.port or 8000
        number = ipaddress.ip_address(
            socket.gethostbyname(name) if name.endswith((".local", "localhost")) else name
        )
    except OSError as error:
        raise Refusal(_UNREACHABLE) from error
    except ValueError as error:
        raise Refusal(_NOT_LOCAL(address=quoted(address))) from error
    if (
        not number.is_private
        or number.is_link_local
        or number.is_unspecified
        or number.version != 4
    ):
        raise Refusal(_NOT_LOCAL(address=quoted(address)))
    return str(number), port

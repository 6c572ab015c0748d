"""Reach a tournament's desk over HTTP, on the home network only."""

import ipaddress
import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from pydantic import ValidationError

from tranque.app.store.files.document import Document
from tranque.app.tournament.remote.protocol import Reply, Report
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
    headers = {"Authorization": f"Bearer {desk.code}", "Content-Type": "application/json"}
    try:
        with closing(HTTPConnection(host, port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            answer = response.read(_MOST_REPLY_BYTES)
        if response.status == 200:
            return answer
        said = json.loads(answer)
        problem = Message(*(str(said[key])[:300] for key in ("reason", "message", "message_es")))
    except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
        raise Refusal(_UNREACHABLE) from error
    raise Refusal(problem)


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

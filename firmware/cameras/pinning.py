"""TLS that trusts only the certificate first seen, as a camera signs its own."""

import hashlib
import re
import socket
import ssl
import textwrap
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from tranque.firmware.cameras.camera import CameraLost
from tranque.scoring.messages import Message

# Takes a camera's place and the fingerprint that it shows, and gives the first that it showed.
# A dict's `setdefault` is one.
FirstSeen = Callable[[str, str], str]

FINGERPRINT = re.compile("[0-9a-f]{8}(-[0-9a-f]{8}){3}")  # the first half of a SHA-256
_PORTS = {"https": 443, "rtsps": 322}

_CHANGED = Message(
    "camera_certificate",
    "The network camera's certificate has changed, so Tranque did not send it the password. If"
    " nobody reset or replaced the camera, another device may be posing as it. If the change is"
    " yours, run this on Tranque's computer, with sudo on a Pi:"
    " tranque doctor --accept-certificate {fingerprint}",
    "El certificado de la cámara de red cambió, así que Tranque no le envió la contraseña. Si"
    " nadie restableció ni cambió la cámara, puede que otro aparato se haga pasar por ella. Si el"
    " cambio es tuyo, ejecuta esto en la computadora de Tranque, con sudo en una Pi:"
    " tranque doctor --accept-certificate {fingerprint}",
)


def endpoint_of(address: str) -> tuple[str, int] | None:
    """The host and port of an address that has TLS."""
    parts = urlsplit(address)
    if parts.scheme not in _PORTS:
        return None
    return parts.hostname or "", parts.port or _PORTS[parts.scheme]


def place_of(endpoint: tuple[str, int]) -> str:
    return "{}:{}".format(*endpoint)


class PinnedContext(ssl.SSLContext):
    """It checks each connection as its handshake ends, before anything is sent on it."""

    def __new__(cls, *_: object) -> "PinnedContext":
        return super().__new__(cls, ssl.PROTOCOL_TLS_CLIENT)

    def __init__(self, endpoint: tuple[str, int], first_seen: FirstSeen) -> None:
        self.check_hostname, self.verify_mode = False, ssl.CERT_NONE
        self._endpoint, self._first_seen = endpoint, first_seen

    def wrap_socket(self, *args: Any, **options: Any) -> ssl.SSLSocket:
        secure = super().wrap_socket(*args, **options)
        digest = hashlib.sha256(secure.getpeercert(binary_form=True) or b"").hexdigest()
        fingerprint = "-".join(textwrap.wrap(digest[:32], 8))
        if self._first_seen(place_of(self._endpoint), fingerprint) != fingerprint:
            secure.close()
            raise CameraLost(_CHANGED(fingerprint=fingerprint))
        return secure

    def connect(self, patience: float) -> ssl.SSLSocket:
        with socket.create_connection(self._endpoint, patience) as plain:
            return self.wrap_socket(plain, server_hostname=self._endpoint[0])

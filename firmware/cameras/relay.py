"""A port on loopback that leads FFmpeg to a camera over TLS, as FFmpeg cannot pin a certificate."""

import re
import selectors
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress

from tranque.firmware.cameras.camera import CameraLost
from tranque.scoring.messages import Message

REDIRECTED = Message(
    "camera_redirects",
    "The network camera redirects to another address, and Tranque does not take a password there."
    " Give Tranque that other address.",
    "La cámara de red redirige a otra dirección, y Tranque no lleva allí una contraseña."
    " Dale a Tranque esa otra dirección.",
)

_REDIRECT = re.compile(rb"P/1\.\d +3\d\d[ \r\n]")  # in a status line of RTSP or HTTP
_OVERLAP = 32  # bytes that are searched again, as a status line may come in two parts
_CHUNK = 1 << 16  # more than a TLS record, so that none is left half read where `select` misses it
_POLL_SECONDS = 0.2


class Relay:
    """It ends a connection at a redirect, which FFmpeg would follow with the password.

    `problem` is why it last refused one.
    """

    def __init__(self, connect: Callable[[], ssl.SSLSocket]) -> None:
        self.problem: Message | None = None
        self._connect, self._closed = connect, threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, name="relay", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _accept(self) -> None:
        with self._listener:
            self._listener.settimeout(_POLL_SECONDS)
            while not self._closed.is_set():
                try:
                    near, _ = self._listener.accept()
                except TimeoutError:
                    continue
                except OSError:  # the port is held all the same, so that no other program takes it
                    self._closed.wait(_POLL_SECONDS)
                    continue
                threading.Thread(target=self._serve, args=[near], name="relay", daemon=True).start()

    def _serve(self, near: socket.socket) -> None:
        with near, suppress(OSError):
            try:
                with self._connect() as far, selectors.DefaultSelector() as both:
                    for end in (near, far):
                        both.register(end, selectors.EVENT_READ)
                    self._carry(near, far, both)
            except CameraLost as refused:
                self.problem = refused.message

    def _carry(self, near: socket.socket, far: ssl.SSLSocket, both: selectors.BaseSelector) -> None:
        tail, patience = b"", far.gettimeout()
        while not self._closed.is_set():
            ready = [key.fileobj for key, _ in both.select(_POLL_SECONDS)]
            if near in ready:
                if not (asked := near.recv(_CHUNK)):
                    return
                far.settimeout(patience)
                far.sendall(asked)
            if far in ready:
                far.setblocking(False)  # what came may be a session ticket, with no data
                with suppress(ssl.SSLWantReadError):
                    if not (answered := far.recv(_CHUNK)):
                        return
                    if _REDIRECT.search(tail := tail[-_OVERLAP:] + answered):
                        raise CameraLost(REDIRECTED)
                    near.sendall(answered)

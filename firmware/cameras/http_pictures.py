"""The pictures at an HTTP address: a Motion JPEG stream, or one snapshot."""

import re
import ssl
import time
import urllib.request as http
from collections.abc import Iterator
from http.client import HTTPResponse
from urllib.parse import unquote, urlsplit

MOST_PICTURE_BYTES = 20_000_000
_START, _END, _SCAN = b"\xff\xd8\xff", b"\xff\xd9", 0xDA
_MARKER = re.compile(rb"\xff([^\xff])(..)", re.DOTALL)


class HttpAddress:
    def __init__(self, address: str, patience: float) -> None:
        parts, self._patience = urlsplit(address), patience
        host = parts.netloc.rpartition("@")[2]
        self._url = parts._replace(netloc=host).geturl()
        # A camera's certificate is its own, and cannot be checked.
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        handlers: list[http.BaseHandler] = [http.ProxyHandler({}), http.HTTPSHandler(context=tls)]
        if parts.username:
            passwords = http.HTTPPasswordMgrWithDefaultRealm()
            user, password = unquote(parts.username), unquote(parts.password or "")
            passwords.add_password(None, f"{parts.scheme}://{host}", user, password)
            handlers += [
                http.HTTPDigestAuthHandler(passwords),
                http.HTTPBasicAuthHandler(passwords),
            ]
        self._opener = http.build_opener(*handlers)

    def get(self) -> HTTPResponse:
        answer: HTTPResponse = self._opener.open(self._url, timeout=self._patience)
        return answer


def jpegs(stream: HTTPResponse, patience: float) -> Iterator[bytes]:
    """Each is found by its own markers, as cameras get the boundaries and lengths wrong."""
    held, deadline = b"", time.monotonic() + patience
    while len(held) <= MOST_PICTURE_BYTES and time.monotonic() < deadline:
        if span := _first_jpeg(held):
            yield held[span]
            held, deadline = held[span.stop :], time.monotonic() + patience
        elif more := stream.read1(2**18):
            held += more
        else:
            return


def _first_jpeg(data: bytes) -> slice | None:
    if (start := data.find(_START)) < 0:
        return None
    at = start + 2
    # The headers are stepped over, as a thumbnail in them has an end marker too.
    while marker := _MARKER.search(data, at):
        at = marker.start(2) + int.from_bytes(marker[2])
        if marker[1][0] == _SCAN:
            end = data.find(_END, at)
            return slice(start, end + len(_END)) if end >= 0 else None
    return None

"""The code that joins a laptop: where the server listens, its build, and the secret of both."""

import base64
import hashlib
import ipaddress
import re
import struct
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.x509.oid import NameOID

from tranque.scoring.messages import Message, Refusal

SECRET_BYTES = 18
_LAYOUT = struct.Struct(f"!4sH4s{SECRET_BYTES}s")  # 30 bytes with the check: 48 letters
_CHECK_BYTES = 2
_SHARED = ("firmware", "vision", "models", "scoring", "app.camera")  # what a worker runs

_NOT_A_CODE = Message(
    "not_a_code",
    "That is not a whole code. Copy it again from the server's page, under Club.",
    "Ese código no está completo. Cópialo otra vez de la página del servidor, en Club.",
)
_OTHER_VERSION = Message(
    "other_version",
    "This laptop has Tranque {version}, and the server has another version or build. Install "
    "the same on both.",
    "Esta computadora tiene Tranque {version}, y el servidor tiene otra versión. Instala la "
    "misma en las dos.",
)


NEEDS_THE_EXTRA = Message(
    "needs_hall",
    "More laptops need the extra `hall` on each of them. In Tranque's folder, run: "
    '{python} -m pip install ".[hall]"',
    "Para usar más computadoras hace falta el extra `hall` en cada una. En la carpeta de Tranque, "
    'ejecuta: {python} -m pip install ".[hall]"',
)(python=sys.executable)


def has_the_extra() -> bool:
    return find_spec("distributed") is not None


@cache
def own_build() -> bytes:
    """Of the version, and of the code and networks themselves: two checkouts may differ."""
    digest = hashlib.sha256(version("tranque").encode())
    for name in _SHARED:
        folder = Path(import_module(f"tranque.{name}").__path__[0])
        files = {one.relative_to(folder).as_posix(): one for one in folder.rglob("*")}
        for _, file in sorted(files.items()):
            if file.suffix in (".py", ".onnx") and not file.name.startswith("."):
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()[:4]


@dataclass(frozen=True)
class Code:
    host: str  # an IPv4 address
    port: int
    build: bytes
    secret: bytes

    def __str__(self) -> str:
        host = ipaddress.IPv4Address(self.host).packed
        content = _LAYOUT.pack(host, self.port, self.build, self.secret)
        letters = base64.b32encode(content + _check(content)).decode().lower()
        return "-".join(re.findall(".{1,6}", letters))

    @staticmethod
    def parse(text: str) -> "Code":
        """In either case, with any dashes, spaces or quotes. Refuses that of another build."""
        letters = re.sub("[^A-Z0-9]", "", text.upper())
        try:
            whole = base64.b32decode(letters, map01="L")
            host, port, build, secret = _LAYOUT.unpack(content := whole[:-_CHECK_BYTES])
        except (ValueError, struct.error) as error:
            raise Refusal(_NOT_A_CODE) from error
        if whole[-_CHECK_BYTES:] != _check(content):
            raise Refusal(_NOT_A_CODE)
        if build != own_build():
            raise Refusal(_OTHER_VERSION(version=version("tranque")))
        return Code(str(ipaddress.IPv4Address(host)), port, build, secret)

    def credentials(self) -> tuple[str, str]:
        """The certificate that each side shows and alone trusts, and its key, in PEM.

        Both make the same from the secret and their own build. It is valid whatever the date.
        """
        seed = hashlib.sha256(b"tranque workers" + self.secret + own_build()).digest()
        key = Ed25519PrivateKey.from_private_bytes(seed)
        name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tranque's workers")])
        certificate = (
            x509.CertificateBuilder(name, name, key.public_key(), serial_number=1)
            .not_valid_before(datetime(1971, 1, 1, tzinfo=UTC))
            .not_valid_after(datetime(2200, 1, 1, tzinfo=UTC))
            .sign(key, None)
        )
        pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        return certificate.public_bytes(pem).decode(), private.decode()


def _check(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:_CHECK_BYTES]

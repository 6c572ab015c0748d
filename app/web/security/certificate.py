"""The certificate for https, which a phone's browser demands before it gives a page its camera."""

import ipaddress
import ssl
import threading
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from tranque.app.store.files.atomic import write_whole
from tranque.scoring.messages import Message, Refusal

FILE_NAME = "certificate.pem"
_LIFE = timedelta(days=820)  # Apple refuses one of more than 825
_CLOCK_SLACK = timedelta(days=2)

_UNUSABLE = Message(
    "bad_certificate",
    "{file} is not a certificate with its private key, in PEM and without a password: {cause}.",
    "{file} no es un certificado con su clave privada, en PEM y sin contraseña: {cause}.",
)


class Https:
    """`name` is the host that a user's own certificate is for, if they gave one."""

    def __init__(
        self,
        port: int,
        plain_port: int,
        make_context: Callable[[], ssl.SSLContext],
        own: bool = False,
        name: str | None = None,
    ) -> None:
        self.port, self.plain_port, self.own, self.name = port, plain_port, own, name
        self._make, self._lock = make_context, threading.Lock()
        self._context = make_context() if own else None
        self._checked_at = datetime.now(UTC)

    def context(self) -> ssl.SSLContext:
        """Ours is made at its first use, as that takes a Pi some seconds."""
        with self._lock:
            now = datetime.now(UTC)
            # The clock may be put right while the server runs.
            outdated = not self.own and abs(now - self._checked_at) > _CLOCK_SLACK
            if outdated or not self._context:
                self._context, self._checked_at = self._make(), now
            return self._context


def context_of(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise Refusal(_UNUSABLE(file=certificate, cause=error.strerror)) from error
    return context


def kept_context(folder: Path, hosts: Iterable[str]) -> ssl.SSLContext:
    """It is kept for as long as it is valid, as each new one makes every phone warn again."""
    path, now = folder / FILE_NAME, datetime.now(UTC)
    try:
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if kept.not_valid_before_utc <= now < kept.not_valid_after_utc:
            return context_of(path)
    except (FileNotFoundError, ValueError):
        pass
    write_whole(path, _self_signed(hosts, now))
    return context_of(path)


def _self_signed(hosts: Iterable[str], now: datetime) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tranque")])
    names = [_general_name(host) for host in sorted(set(hosts)) if host.isascii()]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _CLOCK_SLACK)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)

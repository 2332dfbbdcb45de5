"""The hall's certificate: made once, kept in its database, and known by its fingerprint."""

import ssl
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...language import tr
from ...protocol.identity import certificate_fingerprint
from ..storage.database import StorageError
from ..storage.journal import Journal


class NoCertificate(Exception):
    """There is no certificate. The message is one sentence that says why."""


class Certificate(NamedTuple):
    fingerprint: str
    context: ssl.SSLContext


def load_certificate(journal: Journal) -> Certificate:
    """Return the stored certificate, creating it on first use, or raise `NoCertificate`.

    Only creating one needs the cryptography package.
    """
    try:
        if not (identity := journal.identity()):
            identity = _create_certificate(journal.hall_id)
            journal.store_identity(*identity)
        certificate_pem, key_pem = identity
        context = _ssl_context(certificate_pem + key_pem)
        return Certificate(
            certificate_fingerprint(ssl.PEM_cert_to_DER_cert(certificate_pem)), context
        )
    except ImportError:
        message = tr("Making a certificate needs another package: pip install cryptography.")
    except StorageError as error:
        message = str(error)
    except (OSError, ValueError) as error:
        message = tr("The hall's certificate cannot be loaded ({problem}).", problem=error)
    raise NoCertificate(message)


def _create_certificate(hall_id: str) -> tuple[str, str]:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"cardhall {hall_id}")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        # Clients pin it, so it must never need replacing, whatever their clocks say.
        .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key_pem = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem).decode(), key_pem.decode()


def _ssl_context(pem: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # no client resumes a session
    # `ssl` reads a key only from a file. Only this user can read the temporary folder.
    with TemporaryDirectory() as folder:
        file = Path(folder, "hall.pem")
        file.write_text(pem, "ascii")
        context.load_cert_chain(file)
    return context

"""This module explains why Discord could not be reached and what to do, for the commands that ask it."""

import socket
import ssl
import sys
from typing import NamedTuple

import aiohttp

from bot.config import Settings
from cogs.core.errors import REQUEST_ERRORS, describe

PATIENCE_SECONDS = 20
"""A command gives up on Discord after this long."""
UNREACHABLE = (*REQUEST_ERRORS, LookupError, TypeError)
"""A request fails with one of these. The last two mean that something other than Discord answered."""
_OUT_OF_DATE = (9, 10)
"""These are OpenSSL's codes for a certificate that is not yet valid, and for one that has expired."""


class NetworkFault(NamedTuple):
    cause: str
    cure: str


def network_fault(error: BaseException, settings: Settings) -> NetworkFault:
    """Explain a failed request. The error's own text is left out, because it could hold a secret."""
    route = "DISCORD_API_URL" if settings.api_url else "any firewall or proxy"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _certificate_fault(error.certificate_error)
    cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
    if isinstance(cause, socket.gaierror):
        return NetworkFault(
            "its address could not be looked up", f"Check the network and its DNS, then {route}."
        )
    if isinstance(cause, ssl.SSLError):
        found = "no secure connection could be agreed"
    elif isinstance(cause, ConnectionRefusedError):
        found = "the connection was refused"
    elif isinstance(cause, TimeoutError):
        found = "no answer came in time"
    else:
        found = f"no usable answer came ({describe(error)})"
    return NetworkFault(found, f"Check the network, then {route}.")


def _certificate_fault(error: Exception) -> NetworkFault:
    if getattr(error, "verify_code", None) in _OUT_OF_DATE:
        return NetworkFault(
            "its certificate is out of date by this clock", "Check this machine's date and time."
        )
    if sys.platform == "darwin":
        folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
        installer = f"{folder}/Install Certificates.command"
        cure = f'Python from python.org has no root certificates until you run "{installer}".'
    else:
        cure = "Install or update this system's root certificates (the package ca-certificates, on Linux)."
    proxy = "Behind a proxy or an antivirus that opens HTTPS, set SSL_CERT_FILE to its certificate."
    return NetworkFault("Python could not verify its certificate", f"{cure} {proxy}")

"""Reading a PostgreSQL address as hosting services write it, with libpq's parameters.

A parameter is obeyed or refused by name. None is dropped in silence, since it may be there for safety.
"""

import logging
import os
import ssl
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import certifi
from sqlalchemy import URL

from bot.model.misconfigured import Misconfigured

# SQLAlchemy hands these to asyncpg itself.
_LEFT_IN_URL = (
    *("host", "port", "user", "password", "database"),
    *("passfile", "krbsrvname", "gsslib", "prepared_statement_cache_size"),
)
_TLS_VERSIONS = ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres", "direct"),
    "ssl_min_protocol_version": _TLS_VERSIONS,
    "ssl_max_protocol_version": _TLS_VERSIONS,
    "target_session_attrs": ("any", "read-write", "primary"),  # Sixes has no use for a standby.
}
_CERTIFICATES = ("sslrootcert", "sslcert", "sslcrl")
_FOR_ASYNCPG = (*_CHOICES, *_CERTIFICATES, "sslkey", "sslpassword", "dbname", "application_name", "options")
# What asyncpg can't do: the values that don't insist on it, and the advice for any other.
_UNSUPPORTED = {
    "gssencmode": (("disable", "prefer"), "Put sslmode=verify-full in its place"),
    "pgbouncer": (("false",), "Use the database's direct address, not its pooler's"),
}


log = logging.getLogger(__name__)


@cache
def _warn_of_channel_binding() -> None:
    log.warning(
        "Sixes' PostgreSQL driver can't do channel_binding, and connects without it. "
        "Put sslmode=verify-full in the address, which also proves who the server is."
    )


def split(url: URL) -> tuple[URL, dict[str, Any]]:
    """The address for SQLAlchemy, and the rest of it as arguments for `asyncpg.connect`."""
    if url.port is not None and url.port not in range(1, 65_536):
        raise _wrong("port", "must be from 1 to 65535")
    given = _parameters(url)
    rest = url.difference_update_query(set(url.query).difference(_LEFT_IN_URL))
    arguments: dict[str, Any] = {}
    if (seconds := given.pop("connect_timeout", None)) is not None:
        if not seconds.isdecimal():
            raise _wrong("connect_timeout", "must be a whole number of seconds")
        arguments["timeout"] = int(seconds) or None
    # Hosts put this in every address that they hand out, so refusing it would stop a first launch.
    if given.pop("channel_binding", None) == "require" and given.get("sslmode") != "verify-full":
        _warn_of_channel_binding()
    for name, (harmless, advice) in _UNSUPPORTED.items():
        if name in given and given.pop(name) not in harmless:
            raise _wrong(name, f"asks for what Sixes' PostgreSQL driver can't do. {advice}")
    given |= _public_roots(given)
    for name, value in given.items():
        _check(name, value)
    # asyncpg takes libpq's parameters only as part of an address.
    return rest, arguments | {"dsn": f"postgresql://?{urlencode(given)}"}


def _parameters(url: URL) -> dict[str, str]:
    given: dict[str, str] = {}
    for name, values in url.normalized_query.items():
        if name in _LEFT_IN_URL:
            continue
        for value in values:
            if name == "ssl":  # JDBC's and asyncpg's name for it.
                meant = "sslmode", {"true": "require", "false": "disable"}.get(value, value)
            else:
                meant = name, value
            if given.setdefault(*meant) != meant[1]:
                raise _wrong(meant[0], "is given twice, with different values")
    return given


def _public_roots(given: dict[str, str]) -> dict[str, str]:
    """Verify against certifi's roots, unless the host has chosen others in one of libpq's ways."""
    mode, roots = given.get("sslmode"), given.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if roots == "system" and mode not in (None, "verify-full"):
        # Anyone can get a certificate from a public root, so only the name in it proves anything.
        raise _wrong("sslrootcert=system", "needs sslmode=verify-full")
    chosen = roots or os.access(os.path.expanduser("~/.postgresql/root.crt"), os.F_OK)  # noqa: PTH111
    if mode == "verify-ca" and not chosen:
        raise _wrong("sslmode=verify-ca", "needs sslrootcert, the file of your database's root certificate")
    if roots == "system" or (mode == "verify-full" and not chosen):
        return {"sslmode": "verify-full", "sslrootcert": certifi.where()}
    verifies = chosen and mode in ("require", "verify-ca", "verify-full")
    for name in ("sslrootcert", "sslcrl"):
        if name in given and not verifies:  # asyncpg would connect without a look at it.
            raise _wrong(name, "needs sslmode=verify-full or sslmode=verify-ca")
    return {}


def _check(name: str, value: str) -> None:
    if name not in _FOR_ASYNCPG:
        raise _wrong(name, "isn't a parameter that Sixes knows. Correct it or remove it")
    if name in _CHOICES and value not in _CHOICES[name]:
        raise _wrong(name, f"must be one of {', '.join(_CHOICES[name])}")
    try:
        if name in _CERTIFICATES:
            ssl.create_default_context(cafile=value)
        elif name == "sslkey":
            Path(value).read_bytes()
    except OSError as error:
        raise _wrong(name, f"names a file that can't be used: {error.strerror}") from None


def _wrong(name: str, fault: str) -> Misconfigured:
    return Misconfigured(f"In the PostgreSQL address, {name} {fault}.")

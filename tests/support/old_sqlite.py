"""Holding every test to SQLite 3.34, which Debian 11 and RHEL 9 have, whatever is installed here."""

import re

import aiosqlite
from sqlalchemy import Engine, event

_FUNCTIONS = (
    r"ceil(ing)?|floor|trunc|pow(er)?|sqrt|exp|ln|log\d*|mod|sign|unixepoch|format|unhex|octet_length"
    r"|timediff|concat(_ws)?|string_agg|jsonb\w*|json_pretty|json_error_position"
)
_NEWER = re.compile(
    r"\b(RETURNING|DROP\s+COLUMN|MATERIALIZED|(RIGHT|FULL)(\s+OUTER)?\s+JOIN|IS(\s+NOT)?\s+DISTINCT\s+FROM)\b"
    rf"|\)\s*STRICT\b|->|\b({_FUNCTIONS})\(",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"'[^']*'")


def _refuse_newer(connection, _cursor, statement, *_):
    if connection.dialect.name == "sqlite" and (newer := _NEWER.search(_QUOTED.sub("''", statement))):
        raise AssertionError(f"SQLite 3.34 has no {newer[0]}: {statement}")


def enforce():
    aiosqlite.sqlite_version_info = (3, 34, 1)  # SQLAlchemy and Alembic choose their SQL by this.
    event.listen(Engine, "before_cursor_execute", _refuse_newer)

"""Each fight's message, how much of it has been shown, and whether its foes were hidden."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# The narrowest layer that sets foe-stats decides: the thread, then its channel, then the server.
_MARK_HIDDEN_FOES = """
UPDATE fights SET hid_foes = TRUE WHERE 'hidden' = COALESCE(
    (SELECT value FROM settings s WHERE {foe_stats} AND s.channel_id = fights.channel_id),
    (SELECT value FROM settings s WHERE {foe_stats} AND s.channel_id = fights.parent_id),
    (SELECT value FROM settings s WHERE {foe_stats} AND s.channel_id = 0)
)
""".format(foe_stats="s.name = 'foe-stats' AND s.server_id = fights.server_id")


def upgrade() -> None:
    op.add_column("fights", sa.Column("shown", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("fights", sa.Column("message_id", sa.BigInteger(), nullable=True))
    op.add_column("fights", sa.Column("hid_foes", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE fights SET shown = head")
    op.execute(_MARK_HIDDEN_FOES)
    unshown = sa.text("shown < head")
    op.create_index("ix_fights_unshown", "fights", ["id"], sqlite_where=unshown, postgresql_where=unshown)

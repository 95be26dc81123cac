"""`/mydata`: seeing and deleting what is kept about you."""

import json
from datetime import datetime

from bot.app.core.context import Context
from bot.app.core.registry import command
from bot.model import questions
from bot.model.replies import Reply, to_caller
from bot.model.results.table import Download, Notice
from rules import stat_block

_WARNING = (
    "This deletes your characters, saved rolls, roll history and GM seats in every server, and any fight "
    "that you played alone. Shared fights stay, without your name. It can't be undone."
)


@command("mydata export")
def export(ctx: Context) -> Reply:
    """Get a file of everything that Sixes keeps about you."""
    sheets = [kept.character for kept in ctx.store.characters.all_owned(ctx.user.id)]
    characters = json.loads(stat_block.write_sheets(sheets, "json"))["characters"]
    records = {
        part: [
            {key: _id(value) if key.endswith("_id") else value for key, value in row.items()} for row in rows
        ]
        for part, rows in ctx.store.personal.records(ctx.user.id).items()
    }
    data = {"format": 1, "user_id": _id(ctx.user.id), "characters": characters, **records}
    content = json.dumps(data, ensure_ascii=False, indent=1, default=datetime.isoformat)
    return to_caller(Download("Your data", "sixes-mydata.json", content.encode()))


def _id(number: int | None) -> str | None:
    """As text, since Discord's ids are too long for many readers of JSON. 0 stands for none."""
    return str(number) if number else None


@command("mydata delete")
def delete(ctx: Context, confirmed: bool = False) -> Reply:
    """Delete everything that Sixes keeps about you."""
    if not confirmed:
        raise questions.confirm("Delete all your data?", _WARNING, "Delete")
    ctx.store.personal.erase(ctx.user.id)
    return to_caller(Notice("Your data is deleted", "Messages already posted belong to Discord, and stay."))

"""`/help`."""

from typing import Annotated

from bot.app.core.context import Context
from bot.app.core.registry import Option, command
from bot.model.replies import Reply, to_caller
from bot.model.results.table import Help, Topic


@command("help", works_without_database=True)
def show_help(ctx: Context, topic: Annotated[Topic, Option("What to read about")] = "rolls") -> Reply:
    """How to roll, fight and run a table."""
    return to_caller(Help(topic))

"""All that is kept about one user: gathering it, and erasing it."""

import json
import secrets
from typing import Any

from sqlalchemy import delete, select, union, update

from bot.model.places import NOBODY, SIXES
from bot.store.schema import (
    active_characters,
    button_states,
    characters,
    fights,
    gms,
    history,
    players,
    saved_rolls,
    steps,
)
from bot.store.transaction import Transaction

_PAGE = 50


class Personal:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def records(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        """All but the sheets. What a fight or a sealed roll holds may not be theirs to see."""
        queries = {
            "saved_rolls": select(saved_rolls.c.name, saved_rolls.c.dice).filter_by(user_id=user_id),
            "active_characters": select(*active_characters.c["server_id", "channel_id"], characters.c.name)
            .join(characters)
            .where(active_characters.c.user_id == user_id),
            "standing_gm_of": select(*gms.c["server_id", "channel_id", "user_name"]).filter_by(
                user_id=user_id
            ),
            "rolls": select(
                *history.c["server_id", "channel_id", "user_name", "at", "label", "notation", "total"]
            )
            .filter_by(user_id=user_id)
            .order_by(history.c.id),
            "fight_steps": select(
                *fights.c["server_id", "channel_id"], *steps.c["number", "at", "user_name", "command"]
            )
            .join(steps)
            .where(steps.c.user_id == user_id)
            .order_by(steps.c.at),
            "kept_for_buttons": select(
                *button_states.c["server_id", "channel_id", "message_id", "expires_at"]
            ).filter_by(user_id=user_id),
        }
        return {
            name: [row._asdict() for row in self._transaction.rows(query)] for name, query in queries.items()
        }

    def erase(self, user_id: int) -> None:
        """A fight shared with others stays, with nothing in it that points to this user."""
        self._transaction.lock()
        took_part = union(
            select(steps.c.fight_id).filter_by(user_id=user_id),
            select(players.c.fight_id).filter_by(user_id=user_id),
        )
        for (fight_id,) in sorted(map(tuple, self._transaction.rows(took_part))):
            (fight,) = self._transaction.rows(select(fights).filter_by(id=fight_id).with_for_update())
            others = (
                select(steps.c.number)
                .filter_by(fight_id=fight_id)
                .where(steps.c.user_id.not_in([user_id, NOBODY, SIXES.id]))
            )
            entered = select(players).filter_by(fight_id=fight_id).where(players.c.user_id != user_id)
            if self._transaction.row(others.limit(1)) or self._transaction.row(entered.limit(1)):
                self._anonymize(fight_id, fight.head, user_id)
            else:
                self._transaction.remove(fights, id=fight_id)
        for table in (saved_rolls, active_characters, gms, history, players, button_states):
            self._transaction.remove(table, user_id=user_id)
        self._transaction.change(
            delete(button_states).where(button_states.c.document.contains(f"paper {user_id} "))
        )
        self._transaction.remove(characters, owner_id=user_id)

    def _anonymize(self, fight_id: int, head: int, user_id: int) -> None:
        alias = f"Former player {secrets.token_hex(2)}"
        own = select(steps.c.user_name).filter_by(fight_id=fight_id, user_id=user_id).distinct()
        names = {row.user_name for row in self._transaction.rows(own)}
        for first in range(1, head + 1, _PAGE):
            page = (
                select(steps)
                .filter_by(fight_id=fight_id)
                .where(steps.c.number.between(first, first + _PAGE - 1))
            )
            for row in self._transaction.rows(page):
                theirs = row.user_id == user_id
                document = _without(json.loads(row.document), user_id, names, alias, theirs)
                values = {"document": json.dumps(document, ensure_ascii=False, separators=(",", ":"))}
                by = {"user_id": NOBODY, "user_name": alias} if theirs else {}
                self._transaction.change(
                    update(steps).filter_by(fight_id=fight_id, number=row.number).values(values | by)
                )
        self._transaction.change(
            update(fights).filter_by(id=fight_id, gm_id=user_id).values(gm_id=NOBODY, gm_name=alias)
        )


def _without(value: Any, user_id: int, names: set[str], alias: str, theirs: bool) -> Any:
    """Hand the user's fighters to the GM, and drop the user's name, notes and labels."""
    if isinstance(value, list):
        return [_without(item, user_id, names, alias, theirs) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: _without(item, user_id, names, alias, theirs) for key, item in value.items()}
    if value.get("player") == user_id:
        value |= {"player": None, "sheet_id": None}
        value["body"] |= {"notes": [], "equipment": []} if "notes" in value["body"] else {}
    for key in value.keys() & {"name", "by"}:
        stem, _, number = value[key].rpartition(" ")
        if value[key] in names or (stem in names and number.isdecimal()):
            value[key] = alias if value[key] in names else f"{alias} {number}"
    return value | ({"label": ""} if theirs and "label" in value else {})

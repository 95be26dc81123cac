"""A table's settings and standing GMs, each kept for a server, a channel or a thread."""

from typing import Any

from sqlalchemy import Select, Table, bindparam, select

from bot.model.places import WHOLE_SERVER, Place, User
from bot.store.schema import gms, settings
from bot.store.transaction import Transaction


def _inherited(table: Table) -> Select[Any]:
    layers = [WHOLE_SERVER, bindparam("parent"), bindparam("channel")]
    return select(table).where(table.c.server_id == bindparam("server"), table.c.channel_id.in_(layers))


_SETTINGS = _inherited(settings)
_GMS = _inherited(gms).order_by(gms.c.user_name)


class Settings:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction

    def stored(self, place: Place) -> dict[int, dict[str, str]]:
        """What each layer sets, widest first."""
        layers: dict[int, dict[str, str]] = {layer: {} for layer in place.layers}
        for row in self._transaction.rows(_SETTINGS, place.keys):
            layers[row.channel_id][row.name] = row.value
        return layers

    def set(self, place: Place, layer: int, name: str, value: str) -> None:
        self._transaction.put(settings, server_id=place.server_id, channel_id=layer, name=name, value=value)

    def unset(self, place: Place, layer: int, name: str) -> None:
        self._transaction.remove(settings, server_id=place.server_id, channel_id=layer, name=name)

    def gms(self, place: Place) -> list[tuple[int, User]]:
        """Each GM, with the layer that names him."""
        return [
            (r.channel_id, User(r.user_id, r.user_name)) for r in self._transaction.rows(_GMS, place.keys)
        ]

    def add_gm(self, place: Place, layer: int, user: User) -> None:
        self._transaction.put(
            gms, server_id=place.server_id, channel_id=layer, user_id=user.id, user_name=user.name
        )

    def remove_gm(self, place: Place, layer: int, user: User) -> None:
        self._transaction.remove(gms, server_id=place.server_id, channel_id=layer, user_id=user.id)

"""Whom a caller may name, for the commands that reach past the caller's own sheets."""

from collections import Counter

from bot.app.core.context import Context
from bot.app.services import permissions
from bot.store.characters import Listing
from bot.store.fights import FightRecord
from rules import names
from rules.fight import Fight
from rules.fighter import Fighter

Named = tuple[str, Fighter | Listing]


def fight_here(ctx: Context) -> tuple[FightRecord | None, Fight]:
    """This channel's fight, read without a lock."""
    record = ctx.store.fights.open_in(ctx.place)
    if record is None:
        return None, Fight(ctx.rules)
    return record, ctx.store.fights.head(record).snapshot.fight.under(ctx.rules)


def nameable(ctx: Context, record: FightRecord | None, fight: Fight) -> list[Named]:
    """Whom the caller may name, nearest first: fighters here, their own sheets, then a GM's players'."""
    is_gm = permissions.is_gm(ctx, record)
    mine = [f for f in fight.fighters if f.player == ctx.user.id]
    fighters = mine + [f for f in fight.fighters if is_gm and f.player != ctx.user.id]
    # A numbered fighter still answers to the name that its own player knows it by.
    known: list[Named] = [(f.name, f) for f in fighters]
    known += [(f.body.name, f) for f in mine if f.body.name != f.name]
    sheets = ctx.store.characters.owned(ctx.user.id)
    entered = {f.sheet_id for f in fighters}
    known += [(sheet.name, sheet) for sheet in sheets if sheet.id not in entered]
    if is_gm:
        others = [s for s in ctx.store.characters.active_at(ctx.place) if s not in sheets]
        # One who is in a fight elsewhere answers to that fight's GM, and may be a hidden foe there.
        known += numbered([sheet for sheet in others if sheet.id not in entered and sheet.fight_id is None])
    return known


def player_of(found: Fighter | Listing) -> int | None:
    return found.player if isinstance(found, Fighter) else found.owner_id


def numbered(sheets: list[Listing]) -> list[tuple[str, Listing]]:
    """Number the characters of one name, so that naming them is ambiguous and not a toss-up."""
    total, seen = Counter(names.fold(sheet.name) for sheet in sheets), Counter[str]()
    named = []
    for sheet in sheets:
        seen[key := names.fold(sheet.name)] += 1
        named.append((f"{sheet.name} ({seen[key]})" if total[key] > 1 else sheet.name, sheet))
    return named


def is_hidden_foe(ctx: Context, sheet: Listing) -> bool:
    """A GM may enter a stored character among the foes."""
    record = ctx.store.fights.get(sheet.fight_id) if sheet.fight_id else None
    if record is None or not ctx.reloaded(record.place).hides_foes:
        return False
    fighters = ctx.store.fights.head(record).snapshot.fight.fighters
    return any(fighter.sheet_id == sheet.id and fighter.who.gms_foe for fighter in fighters)

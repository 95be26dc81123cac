"""What an edit did, found by comparing the fighter before and after."""

from dataclasses import dataclass
from typing import Literal

from rules.attributes import Score
from rules.character import Character
from rules.combat.actions import Attack, Pass
from rules.combat.weapon_use import use_of
from rules.effects import Effect
from rules.fighter import Fighter, Sheetless, Who
from rules.roll import Roll

Figure = Score | int | str | None


@dataclass(frozen=True, slots=True)
class Difference:
    what: str
    before: Figure  # None for something gained,
    after: Figure  # and for something lost.


@dataclass(frozen=True, slots=True)
class Edit:
    who: Who
    differences: tuple[Difference, ...]
    effects: tuple[Effect, ...] = ()  # Those that it began.
    rolls: tuple[Roll, ...] = ()
    rage: Attack | None = None  # An attack already made, with the rerolls that a new rage added.
    kind: Literal["edit"] = "edit"


def edit_between(before: Fighter, after: Fighter, rolls: tuple[Roll, ...] = ()) -> Edit:
    old, new = _figures(before), _figures(after)
    changed = (Difference(what, old.get(what), new.get(what)) for what in old | new)
    differences = [difference for difference in changed if difference.before != difference.after]
    if len(after.effects) < len(before.effects):
        differences.append(Difference("effects", len(before.effects), len(after.effects)))
    rerolled = isinstance(after.action, Attack) and after.action != before.action
    return Edit(
        after.who,
        tuple(differences),
        after.effects[len(before.effects) :],
        rolls,
        after.action if rerolled and isinstance(after.action, Attack) else None,
    )


def _figures(fighter: Fighter) -> dict[str, Figure]:
    body = fighter.body
    figures: dict[str, Figure] = {"name": fighter.name, fighter.hp_name: fighter.hp}
    figures |= _sheet_figures(body) if isinstance(body, Character) else {"armor": body.armor}
    if isinstance(body, Sheetless):
        figures |= {"stat": body.stat, "roll": body.dice}
    return figures | {
        "status": fighter.status.value,
        "side": fighter.home.value,
        "melee": fighter.melee,
        "will burn": " and ".join(fighter.burning) or None,
        "counts for AP": "yes" if fighter.counts_for_ap else None,
        "this round": "passes" if fighter.action == Pass() else None,
    }


def _sheet_figures(sheet: Character) -> dict[str, Figure]:
    figures: dict[str, Figure] = {attribute.value: score for attribute, score in sheet.scores.items()}
    figures |= {"level": sheet.level, "AP": sheet.ap, "gold": sheet.gold, "kindred": sheet.kindred}
    figures |= {"type": sheet.type.value if sheet.type else None, "notes": len(sheet.notes)}
    figures["in hand"] = next((w.name for w in sheet.weapons if use_of(w.name) != "shooting"), None)
    figures |= {f"weapon {w.name}": f"{w.dice}D{w.adds:+}".removesuffix("+0") for w in sheet.weapons}
    figures |= {"armor" if p.name == "armor" else f"armor {p.name}": p.hits for p in sheet.armor}
    figures |= {f"talent {t.name}": f"{t.attribute}{t.bonus:+}" for t in sheet.talents}
    return figures | {f"item {item}": sheet.equipment.count(item) for item in sheet.equipment}

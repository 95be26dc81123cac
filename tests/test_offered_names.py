"""What was written against a release keeps working. docs/development.md lists what is offered."""

import json
import pkgutil
from pathlib import Path

from tests.support.offered import arguments_of

RELEASED = json.loads(Path(__file__).with_name("offered_names.json").read_text(encoding="utf-8"))


def still_takes(old, new):
    """The old arguments keep their order, none becomes required, and any new one is optional."""
    old, new = old.split(), new.split()
    kept = [now == was or now == f"{was}=" for was, now in zip(old, new, strict=False)]
    return len(new) >= len(old) and all(kept) and all(added.endswith("=") for added in new[len(old) :])


def test_every_released_name_is_there_and_takes_what_it_took():
    now = {name: arguments_of(pkgutil.resolve_name(name)) for name in RELEASED}
    assert {name: now[name] for name, taken in RELEASED.items() if not still_takes(taken, now[name])} == {}

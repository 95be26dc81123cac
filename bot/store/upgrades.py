"""Each function turns a stored document into the next format. A new field with a default needs nothing."""

from typing import Any


def to_format_2(document: dict[str, Any]) -> dict[str, Any]:
    value = document["value"]
    if document["kind"] == "SealedRoll":
        gm = value.pop("fights_gm")
        value["gms"] = [gm] if gm else []
    if document["kind"] == "OpenQuestion" and "slip_id" in (options := value["call"]["options"]):
        options["state_id"] = options.pop("slip_id")
    return document

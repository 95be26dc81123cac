"""The shape of every stored document, short enough to read in a diff."""

import hashlib
import json
import re

from bot.store import documents


def stored_shapes():
    shapes = {}
    for kind in documents.TAGS:
        for name, schema in documents.adapter(kind).json_schema()["$defs"].items():
            fields = schema.get("properties")
            shapes[name] = (
                {field: _shape(each) for field, each in fields.items()} if fields else _shape(schema)
            )
    return dict(sorted(shapes.items()))


def _shape(schema):
    if "$ref" in schema:
        shape = schema["$ref"].rpartition("/")[2]
    elif choices := schema.get("anyOf") or schema.get("oneOf"):
        shape = " | ".join(map(_shape, choices))
    elif "enum" in schema or "const" in schema:
        shape = " | ".join(map(repr, schema.get("enum") or [schema["const"]]))
    elif inner := schema.get("items") or schema.get("additionalProperties"):
        shape = f"{schema['type']}[{_shape(inner)}]"
    else:
        shape = schema["type"] + "".join(f"({_shape(each)})" for each in schema.get("prefixItems", ()))
    return shape + (f" = {json.dumps(schema['default'])}" if "default" in schema else "")


def without_class_names(shapes):
    """Each shape as a digest of its fields and theirs, so that renaming a class changes nothing."""
    class_name = re.compile(rf"(?<![\w'\"])({'|'.join(shapes)})(?![\w'\"])")

    def digest(name, within=()):
        if name in within:
            return f"up {within[::-1].index(name)}"

        def expanded(shape):
            return class_name.sub(lambda inner: digest(inner[0], (*within, name)), shape)

        shape = shapes[name]
        whole = (
            {f: expanded(each) for f, each in shape.items()} if isinstance(shape, dict) else expanded(shape)
        )
        return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()[:12]

    return {digest(name): name for name in shapes}

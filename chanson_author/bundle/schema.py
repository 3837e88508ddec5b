"""The bundle's JSON Schema, derived from its model."""

from typing import Any

from pydantic import TypeAdapter

from chanson_author.bundle.reading import Bundle


def bundle_schema() -> dict[str, Any]:
    """The schema of both kinds of bundle, with or without their solution."""
    schema = TypeAdapter(Bundle).json_schema()
    for kind in ("TelegrilleBundle", "BoggleBundle"):
        # The model fills these in, but a file must state them.
        schema["$defs"][kind]["required"][:0] = ["format", "version", "kind"]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Chanson bundle, version 1",
        **schema,
    }

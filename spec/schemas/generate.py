"""Write the package's JSON Schemas beside this file, for people who have no Python."""

import json
from pathlib import Path

from piggyrules.schemas.published import SCHEMAS, json_schema


def schemas() -> dict[str, str]:
    """The text of each schema, by file name."""
    note = {"$comment": "Written by generate.py. Do not edit."}
    return {
        f"{name}.schema.json": json.dumps(note | json_schema(name), indent=2) + "\n"
        for name in SCHEMAS
    }


if __name__ == "__main__":
    for file_name, text in schemas().items():
        Path(__file__).with_name(file_name).write_text(text, encoding="utf-8", newline="\n")

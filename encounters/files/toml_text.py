"""Plain data written as TOML, the way that a person would lay it out."""

import json
from collections.abc import Mapping
from functools import lru_cache

import tomlkit

_WIDEST_LIST = 90


@lru_cache(maxsize=512)
def key_text(key: str) -> str:
    return tomlkit.key(key).as_string()


def value_text(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(pair_text(*pair) for pair in value.items()) + " }" if value else "{}"
    if isinstance(value, list):
        return "[" + ", ".join(map(value_text, value)) + "]"
    # JSON writes these as TOML does, many times faster, and an import has them by the thousand.
    if isinstance(value, int) or (isinstance(value, str) and value.isprintable()):
        return json.dumps(value, ensure_ascii=False)
    return str(tomlkit.item(value).as_string())


def pair_text(key: str, value: object) -> str:
    return f"{key_text(key)} = {value_text(value)}"


def statement_text(key: str, value: object) -> str:
    line = pair_text(key, value)
    if isinstance(value, list) and len(line) > _WIDEST_LIST:
        return f"{key_text(key)} = [\n" + "".join(f"  {value_text(item)},\n" for item in value) + "]"
    return line

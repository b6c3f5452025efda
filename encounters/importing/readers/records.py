"""Find the creatures in a JSON document: a list, one alone, a page of an API's answer, or a tool's whole backup."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from encounters.files.own_bestiary import MOST_CREATURES
from encounters.importing.readers.improved_initiative import (
    improved_initiative_name,
    is_improved_initiative,
    read_improved_initiative,
)
from encounters.importing.readers.node import Node
from encounters.importing.readers.srd import is_srd_record, read_srd_record, srd_name
from encounters.importing.stat_block import Skipped, StatBlock
from systems.core.errors import Malformed, Refused
from systems.core.wording.language import _

_DEEPEST = 3
_BETWEEN = re.compile(r"[\s,]*")
#: A backup also holds fights, whose creatures are copies.
_NOT_CREATURES = re.compile(r"Encounters|Spells")


def records_in(text: str) -> list[Node]:
    """Several documents may follow each other, as pages do when they are appended to one file."""
    decoder, at = json.JSONDecoder(strict=False), 0
    records: list[Node] = []
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text) and len(records) <= MOST_CREATURES:
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            message = _("This JSON is cut short or damaged, at line {line}. Export it again.", line=error.lineno)
            raise Malformed(message) from None
        except (ValueError, RecursionError):
            return []
        found = [Node(document)] if _is_creature(Node(document)) else list(_inside(Node(document), 0))
        if not found and not records:
            return []
        records += found or [Node(document)]
    return records


def _is_creature(record: Node) -> bool:
    return is_srd_record(record) or is_improved_initiative(record)


def _inside(node: Node, depth: int) -> Iterator[Node]:
    if isinstance(node.value, list):
        # The others in a list of creatures are broken ones, and must be told of.
        if any(map(_is_creature, Node(node.value[:1000]).items())):
            yield from Node(node.value[: MOST_CREATURES + 1]).items()
    elif isinstance(node.value, dict) and depth < _DEEPEST:
        for key, child in Node(dict(islice(node.value.items(), 10 * MOST_CREATURES))).pairs():
            if _NOT_CREATURES.search(key):
                continue
            if isinstance(child.value, str) and child.value.startswith("{"):
                with suppress(Refused):
                    child = child.unpacked()
            yield from [child] if _is_creature(child) else _inside(child, depth + 1)


def read_record(record: Node, number: int) -> StatBlock | Skipped:
    theirs = is_improved_initiative(record) or record.has("Name")
    try:
        if not isinstance(record.value, dict):
            raise Malformed(_("This is not a creature."))
        return read_improved_initiative(record) if theirs else read_srd_record(record)
    except Refused as refusal:
        name = (improved_initiative_name(record) if theirs else srd_name(record)).value
        return Skipped(name[:80] if isinstance(name, str) else f"#{number}", str(refusal))

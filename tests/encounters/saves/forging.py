"""Saves with good checksums that Fracas did not write."""

import json

from encounters.saves.blocks import header_block, read_blocks, step_block
from encounters.saves.steps import pack


def forge(path, change):
    """Rewrite a save after `change(header, steps)`. Each step's `data` is unpacked meanwhile."""
    contents = read_blocks(path.read_bytes())
    steps = [{**step, "data": json.loads(step["data"])} for step in contents.steps]
    change(contents.header, steps)
    raw, checksum = header_block(contents.header)
    for step in steps:
        block, checksum = step_block(checksum, {**step, "data": pack(step.get("data"))})
        raw += block
    path.write_bytes(raw)

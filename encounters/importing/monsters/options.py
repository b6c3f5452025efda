"""Actions that offer a choice, as a metallic dragon's breath does. The options share one recharge."""

import re
from collections.abc import Iterator

from encounters.importing.monsters.headings import read_heading
from encounters.importing.monsters.phrases import first_save, says
from encounters.importing.stat_block import Feature

#: A name and its text.
Option = tuple[str, str]

_OFFERS = r"^[^.]{0,80}\buses? one of(?: the following| these|:)|\bas (?:detailed|described) below"
_NAME = re.compile(r"(?:(?<=[.:\n])|(?<=[.:] ))[-*• ]{0,3}((?:[A-Z][a-z'-]{1,20} ){0,3}[A-Z][a-z'-]{1,20})\. (?=[A-Z])")


def with_options(features: list[Feature]) -> Iterator[tuple[Feature, list[Option]]]:
    """The options are in the action's text, or else are listed after it as if they were actions."""
    waiting = features[::-1]
    while waiting:
        feature = waiting.pop()
        options: list[Option] = []
        if feature.section in ("action", "bonus") and says(_OFFERS, feature.text):
            pieces = _NAME.split(feature.text)
            options = [(name, text.strip()) for name, text in zip(pieces[1::2], pieces[2::2], strict=True)]
            is_inline = bool(options) or first_save(feature.text)
            while not is_inline and waiting and _belongs(waiting[-1], feature, options):
                options.append((read_heading(waiting[-1].heading).name, waiting.pop().text))
        yield feature, options


def _belongs(option: Feature, action: Feature, earlier: list[Option]) -> bool:
    if option.section != action.section or read_heading(option.heading).counter or says(r"\bto hit\b", option.text):
        return False
    return len(earlier) < 2 or option.heading.rpartition(" ")[2] == earlier[0][0].rpartition(" ")[2]

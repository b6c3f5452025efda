"""What an import did, in words and as data."""

from collections.abc import Iterator

from encounters.importing.conversion import Conversion, Creature
from encounters.importing.storing import Stored
from systems.core.wording.language import _, colon
from systems.core.wording.text import listed


def import_as_json(conversion: Conversion, stored: Stored) -> dict[str, object]:
    unchanged = {creature.name for creature in stored.unchanged}
    return {
        "system": conversion.system.name,
        "path": str(stored.place),
        "creatures": [
            {
                "name": creature.name,
                "automated": creature.automated,
                "manual": creature.manual,
                "partly": creature.texts("attack"),
                "texts": creature.texts(),
                "unchanged": creature.name in unchanged,
            }
            for creature in (*stored.written, *stored.unchanged)
        ],
        "skipped": [skipped._asdict() for skipped in stored.skipped],
        "remarks": conversion.remarks,
    }


def actions_in_words(creature: Creature) -> list[str]:
    """Which of its actions are played, and what is only text."""
    partly = creature.texts("attack")
    played = [name + "*" * (name in partly) for name in creature.automated]
    reminded = (name for moment in ("action", "turn", "hurt", "falls") for name in creature.texts(moment))
    texts = list(dict.fromkeys(text.partition(" (")[0] for text in (*creature.manual, *reminded)))
    effects = creature.table.get("effects")
    for trait in (effect.split()[0] for effect in effects) if isinstance(effects, list) else ():
        played.append(trait + "*" * (trait in texts))
        texts = [text for text in texts if text != trait]
    parts = (
        played and _("played: {names}", names=listed(played, 50)),
        texts and _("as text: {names}", names=listed(texts, 50)),
    )
    return [part for part in parts if part]


def creature_line(creature: Creature) -> str:
    said = " · ".join(actions_in_words(creature))
    return f"{creature.name}{colon()} {said}" if said else creature.name


def totals(stored: Stored) -> Iterator[str]:
    creatures = (*stored.written, *stored.unchanged)
    yield _("Imported: {count}.", count=len(stored.written))
    if stored.unchanged:
        yield _("Already there: {count}.", count=len(stored.unchanged))
    if stored.skipped:
        yield _("Skipped: {count}.", count=len(stored.skipped))
    played, manual = sum(len(one.automated) for one in creatures), sum(len(one.manual) for one in creatures)
    if played or manual:
        yield _("Actions played: {played} of {all}.", played=played, all=played + manual)

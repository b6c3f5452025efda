"""What the lists to pick from hold: encounters, and the GM's rulings."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from encounters.files.library import GUIDED_TITLE, shipped_encounters
from encounters.files.summaries import Summary, summary_of
from systems.core.play.words import quote
from systems.core.wording.language import _, term
from tui.controls.item import Item
from tui.keymap import ALL_KEYS, CARD_KEYS, RULING_KEYS, Keymap
from tui.settings import Settings, dice_modes

if TYPE_CHECKING:
    from encounters.table.table import Table
    from encounters.views.cards import CardView

V = TypeVar("V")


def local_files() -> list[Path]:
    with suppress(OSError):
        return sorted(islice(Path().glob("*.toml"), 200))
    return []


def game_name(name: str) -> str:
    return term(name).capitalize()


def encounter_item(summary: Summary, value: V) -> Item[V]:
    aside = " · ".join(
        filter(None, [_("map") if summary.has_map else "", term(summary.difficulty), game_name(summary.system)])
    )
    return Item(_(summary.title), value, aside=aside)


def encounters_for(system: str, files: Mapping[str, Path], after: str) -> list[Item[str]]:
    """The game's encounters among these, by name. The one titled `after` has just been played, so it comes last."""
    found = {name: one for name, path in files.items() if (one := summary_of(path)) and one.system == system}
    fights = [(one, name) for name, one in found.items() if not one.is_party and one.title != GUIDED_TITLE]
    return [encounter_item(*fight) for fight in sorted(fights, key=lambda fight: fight[0].title == after)]


def files_at_hand() -> dict[str, Path]:
    return {**{str(path): path for path in local_files()}, **shipped_encounters()}


def next_encounters(table: "Table", with_local_files: bool) -> list[Item[str]]:
    """Each item's value is a command."""
    files = {**table.prepared, **(files_at_hand() if with_local_files else shipped_encounters())}
    items = encounters_for(table.fight.system.name, files, table.history.encounter.title)
    return [
        *(item._replace(value=f"next {quote(item.value or '')}") for item in items),
        Item(_("Another file…"), "next "),
    ]


def rulings(
    card: "CardView | None", keymap: Keymap, dice_mode: str, acting: str = "", may_delay: bool = False
) -> list[Item[str]]:
    """Each item's value is a key's id, or a command. `acting` names the fighter who is asked for an action."""

    def keys(*names: str) -> list[Item[str]]:
        return [Item(_(ALL_KEYS[name].about), name, keymap.keys[name]) for name in names]

    return [
        *([Item(_("{name} does something else…", name=acting), "act ")] if acting else []),
        *([Item(_("{name} delays, to step in later", name=acting), "delay")] if acting and may_delay else []),
        *([Item(card.name), *keys(*CARD_KEYS)] if card else []),
        *([Item(_("Give temporary health"), "temp {name} ")] if card and card.system.has_health else []),
        *([Item(_("Surrender"), "surrender {name}")] if card else []),
        Item(_("Dice")),
        *keys(*RULING_KEYS),
        *(Item(label, f"rolls {mode}", aside="✓" * (mode == dice_mode)) for mode, label in dice_modes().items()),
        Item(_("The fight")),
        *keys("add", "redo", "simulate", "advise", "joining"),
        Item(_("The story so far"), "story"),
        Item(_("Let tactics play everyone"), "auto all"),
        Item(_("Go on to the next encounter"), "next"),
        Item(_("Let the party rest"), "rest"),
        Item(_("Keep the party for another evening"), "keep"),
    ]


def habits(settings: Settings) -> list[Item[str]]:
    """Each item's value is the name of a setting that is on or off."""
    return [
        Item(_("Your habits, in every fight")),
        Item(_("One key for each real die"), "one_key_dice", aside="✓" * settings.one_key_dice),
        Item(_("The cursor starts on the suggestion"), "suggest", aside="✓" * settings.suggest),
    ]

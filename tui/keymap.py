"""Every fixed key, by the id that the `[keys]` table of the settings uses to change it."""

from collections.abc import Mapping
from typing import NamedTuple

from textual import events

from systems.core.wording.language import N_, _
from systems.core.wording.text import listed
from tui.key_names import key_named


class Key(NamedTuple):
    default: str
    about: str
    #: For a key that acts on the selected card: the command, with a trailing space if the GM has more to type.
    command: str = ""


FIGHT_KEYS = {
    "command": Key(":", N_("Type a command")),
    "undo": Key("u", N_("Undo")),
    "redo": Key("U", N_("Redo")),
    "weapon": Key("w", N_("Attack with another weapon")),
    "options": Key("o", N_("Rare options of the attack")),
    "all": Key("x", N_("Give this answer for all the copies")),
    "spend": Key("b", N_("Buy the first thing marked ★")),
    "spend_other": Key("z", N_("Buy the second thing marked ★")),
    "menu": Key("m", N_("All that the GM can do")),
    "add": Key("n", N_("Add a fighter")),
    "simulate": Key("s", N_("Chances of winning from here")),
    "joining": Key("j", N_("How players join")),
    "inspect": Key("i", N_("The selected card in full")),
    "fold": Key("space", N_("Unfold or fold the selected copies")),
    "log": Key("l", N_("The log on the whole screen")),
    "help": Key("?", N_("Help, commands and rules")),
    "quit": Key("q", N_("Leave; the fight is saved")),
}
CARD_KEYS = {
    "damage": Key("d", N_("Damage"), "damage {name} "),
    "heal": Key("H", N_("Heal"), "heal {name} "),
    "effect": Key("e", N_("Put on an effect"), "effect {name} "),
    "clear": Key("C", N_("Clear an effect"), "clear {name} "),
    "modifier": Key("M", N_("Circumstance modifier"), "modifier {name} "),
    "initiative": Key("I", N_("Change initiative"), "init {name} "),
    "swap": Key("W", N_("Swap places"), "swap {name} "),
    "set": Key("S", N_("Set a value"), "set {name} "),
    "note": Key("N", N_("Note"), "note {name} "),
    "reveal": Key("V", N_("Reveal"), "reveal {name}"),
    "hide": Key("X", N_("Hide"), "hide {name}"),
    "copy": Key("Y", N_("Add a copy"), "add {name}"),
    "auto": Key("A", N_("Let tactics play"), "auto {name}"),
    "manual": Key("T", N_("Take back from tactics"), "manual {name}"),
    "flee": Key("F", N_("Flee"), "flee {name}"),
    "revive": Key("L", N_("Revive"), "revive {name}"),
    "remove": Key("R", N_("Remove"), "remove {name}"),
}
RULING_KEYS = {
    "reroll": Key("E", N_("Reroll the last roll"), "reroll"),
    "hit": Key("O", N_("Rule it a hit"), "hit"),
    "miss": Key("P", N_("Rule it a miss"), "miss"),
    "roll": Key("D", N_("Roll any dice"), "roll "),
}
ALL_KEYS = {**FIGHT_KEYS, **CARD_KEYS, **RULING_KEYS}
#: The fixed keys that are of use to a player.
PLAYER_KEYS = ("command", "weapon", "options", "all", "spend", "spend_other", "inspect", "fold", "log", "help", "quit")
_GLYPHS = {"enter": "⏎", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def pressed(event: events.Key) -> str:
    """The character typed, so that no keyboard layout matters, or else the key's name."""
    return event.character if event.is_printable and event.character and event.character != " " else event.key


def shown_key(key: str) -> str:
    return _("Space") if key == "space" else _("Esc") if key == "escape" else _GLYPHS.get(key, key)


class Keymap:
    def __init__(self, changes: Mapping[str, str]) -> None:
        #: What is wrong with the changes. Those keys stay as they were.
        self.problems: list[str] = []
        if unknown := [name for name in changes if name not in ALL_KEYS]:
            self.problems.append(_("The settings name keys that do not exist: {names}", names=listed(unknown)))
        chosen: dict[str, str] = {}
        for name, spelling in changes.items():
            key, setting = key_named(spelling), f'{name} = "{spelling}"'
            if key is None:
                self.problems.append(
                    _(
                        "Settings: {setting} cannot work. Give a character, or a key like “ctrl+u”, “alt+u” or “f2”.",
                        setting=setting,
                    )
                )
            elif key in chosen.values():
                self.problems.append(
                    _("Settings: {setting} gives one key a second job. Choose another.", setting=setting)
                )
            elif name in ALL_KEYS:
                chosen[name] = key
        self.keys = {name: chosen.get(name, key.default) for name, key in ALL_KEYS.items()}
        # A key that the user chose wins over the default that had it.
        self.ids = {key: name for name, key in sorted(self.keys.items(), key=lambda pair: pair[0] in chosen)}

    def __getitem__(self, name: str) -> str:
        return shown_key(self.keys[name])

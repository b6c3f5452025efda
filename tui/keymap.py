"""Every fixed key, by the id that the `[keys]` table of the settings uses to change it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from textual import events
from textual.binding import Binding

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
    "undo": Key("u", N_("Undo a mistake")),
    "redo": Key("U", N_("Redo")),
    "weapon": Key("w", N_("Attack with another weapon")),
    "options": Key("o", N_("Rare options of the attack")),
    "all": Key("x", N_("Give this answer for all the copies")),
    "spend": Key("b", N_("Buy the first thing marked ★")),
    "spend_other": Key("z", N_("Buy the second thing marked ★")),
    "menu": Key("m", N_("All that the GM can do")),
    "add": Key("n", N_("Add a fighter")),
    "simulate": Key("s", N_("Chances of winning from here")),
    "advise": Key("h", N_("Advice: the best answers to this prompt")),
    "joining": Key("j", N_("Let players join, and see how")),
    "inspect": Key("i", N_("The selected card in full")),
    "fold": Key("space", N_("Unfold or fold the selected copies")),
    "log": Key("l", N_("The log on the whole screen")),
    "map": Key("Z", N_("Show the map, or the cards in its place")),
    "help": Key("?", N_("Help, commands and rules")),
    "quit": Key("q", N_("Leave; the fight is saved")),
}
CARD_KEYS = {
    "damage": Key("d", N_("Damage"), "damage {name} "),
    "heal": Key("H", N_("Heal"), "heal {name} "),
    "effect": Key("e", N_("Put on an effect"), "effect {name} "),
    "clear": Key("C", N_("Clear an effect"), "clear {name} "),
    "counter": Key("K", N_("Spend a counter, such as potions"), "counter {name} "),
    "now": Key("J", N_("Step in, after delaying"), "now {name}"),
    "modifier": Key("M", N_("Circumstance modifier"), "modifier {name} "),
    "initiative": Key("I", N_("Change initiative"), "init {name} "),
    "swap": Key("W", N_("Swap places"), "swap {name} "),
    "place": Key("G", N_("Put in a zone"), "place {name} "),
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
    "past": Key("B", N_("Back: change or erase an earlier line")),
    "roll": Key("D", N_("Roll any dice"), "roll "),
}
ALL_KEYS = {**FIGHT_KEYS, **CARD_KEYS, **RULING_KEYS}
#: The keys of the other screens, each with its default. An id that the fight has too is changed for both.
SCREEN_KEYS = {
    "home": {
        "home_replay": "r",
        "simulate": "s",
        "home_edit": "e",
        "home_new": "n",
        "home_party": "p",
        "home_dice": "d",
        "home_theme": "t",
        "home_language": "l",
        "help": "?",
        "quit": "q",
    },
    "builder": {
        "builder_add": "a",
        "add": "n",
        "builder_count": "c",
        "builder_side": "s",
        "builder_player": "p",
        "builder_remove": "x",
        "builder_map": "z",
        "builder_zone": "g",
        "builder_scene": "e",
        "builder_title": "t",
        "builder_effects": "E",
        "builder_templates": "m",
        "builder_includes": "i",
        "builder_import": "I",
        "builder_party": "P",
        "builder_rules": "r",
        "builder_save": "w",
        "builder_save_as": "W",
        "builder_fight": "f",
        "undo": "u",
        "help": "?",
        "quit": "q",
    },
    "replay": {
        "replay_play": "p",
        "replay_search": "s",
        "replay_next": "n",
        "replay_view": "v",
        "replay_branch": "b",
        "replay_turn": "t",
        "replay_story": "r",
        "inspect": "i",
        "fold": "space",
        "log": "l",
        "quit": "q",
    },
    "chances": {
        "chances_then": "n",
        "chances_rest": "p",
        "undo": "u",
        "chances_typical": "t",
        "chances_worst": "w",
        "chances_best": "b",
        "simulate": "s",
        "quit": "q",
    },
    "past": {"past_erase": "x", "past": "B", "quit": "q"},
    "advice": {"advise": "h", "quit": "q"},
    "story": {"story_write": "w", "quit": "q"},
    "reader": {"search": "/", "quit": "q"},
}
_SCOPES = {"fight": {name: key.default for name, key in ALL_KEYS.items()}, **SCREEN_KEYS}
_DEFAULTS = {name: key for scope in _SCOPES.values() for name, key in scope.items()}
#: The fixed keys that are of use to a player.
PLAYER_KEYS = (
    "command",
    "weapon",
    "options",
    "all",
    "spend",
    "spend_other",
    "counter",
    "now",
    "inspect",
    "fold",
    "map",
    "log",
    "help",
    "quit",
)
_GLYPHS = {"enter": "⏎", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_NAMED = {"space": N_("Space"), "escape": N_("Esc"), "delete": N_("Del")}


def pressed(event: events.Key) -> str:
    """The character typed, so that no keyboard layout matters, or else the key's name."""
    return event.character if event.is_printable and event.character and event.character != " " else event.key


def shown_key(key: str) -> str:
    return _(_NAMED[key]) if key in _NAMED else _GLYPHS.get(key, key)


def bound(name: str, action: str, label: str = "", *, about: str = "", group: Binding.Group | None = None) -> Binding:
    """The binding of one of these ids. With a `label` it shows at the foot of the screen, and with `about` in help."""
    return Binding(_DEFAULTS[name], action, label, show=bool(label), tooltip=about, id=name, group=group)


class Keymap:
    def __init__(self, changes: Mapping[str, str]) -> None:
        #: What is wrong with the changes. Those keys stay as they were.
        self.problems: list[str] = []
        if unknown := [name for name in changes if name not in _DEFAULTS]:
            self.problems.append(_("The settings name keys that do not exist: {names}", names=listed(unknown)))
        #: The keys that the user chose, by id.
        self.chosen: dict[str, str] = {}
        for name, spelling in changes.items():
            key, setting = key_named(spelling), f'{name} = "{spelling}"'
            if key is None:
                self.problems.append(
                    _(
                        "Settings: {setting} cannot work. Give a character, or a key like “ctrl+u”, “alt+u” or “f2”.",
                        setting=setting,
                    )
                )
            elif any(self.chosen.get(other) == key for scope in _SCOPES.values() if name in scope for other in scope):
                self.problems.append(
                    _("Settings: {setting} gives one key a second job. Choose another.", setting=setting)
                )
            elif name in _DEFAULTS:
                self.chosen[name] = key
        self.keys = _DEFAULTS | self.chosen
        self.problems += dict.fromkeys(self._displaced())
        #: The fight's ids, by key.
        self.ids = self.ids_on("fight")

    def _displaced(self) -> Iterator[str]:
        for screen in _SCOPES if self.chosen else ():
            ids = self.ids_on(screen)
            for name in (name for name in _SCOPES[screen] if ids[self.keys[name]] != name):
                said = {"first": ids[self.keys[name]], "second": name}
                yield _("Settings: {first} has taken the key of {second}. Give {second} another.", **said)

    def ids_on(self, screen: str) -> dict[str, str]:
        """A key that the user chose wins over the default that had it."""
        return {self.keys[name]: name for name in sorted(_SCOPES[screen], key=self.chosen.__contains__)}

    def __getitem__(self, name: str) -> str:
        return shown_key(self.keys[name])

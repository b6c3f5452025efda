"""The pages of the in-fight help."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from encounters.commands.dispatch import help_entries
from encounters.commands.groups import grouped
from encounters.table.table import Table
from encounters.views.effects import ready_in_words
from encounters.views.view import View
from encounters.views.viewer import Sight, Viewer
from systems.core.play.effect_words import known_effects
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.controls.text import Page
from tui.keymap import CARD_KEYS, FIGHT_KEYS, PLAYER_KEYS, RULING_KEYS, Keymap, shown_key
from tui.phrases import awaited, outcome
from tui.widgets.answering import Answer, PromptRow
from tui.widgets.keybar import Hint


def help_pages(table: Table, viewer: Viewer, keymap: Keymap, now: Page) -> dict[str, Callable[[], Page]]:
    from tui.rules_text import rule_lines

    encounter, fight = table.history.encounter, table.fight
    # Those of the file may tell what a foe can do.
    effects = known_effects(fight) if viewer.is_gm else fight.system.ready_effects(fight.rules)
    return {
        _("Keys"): lambda: [*now, *_keys(viewer, keymap)],
        _("Commands"): lambda: _commands(table, viewer),
        _("Rules"): cache(lambda: rule_lines(encounter.system, encounter.rules)),
        **({_("Effects"): lambda: _effects(Sight(viewer, fight), effects)} if effects else {}),
    }


def right_now(view: View, answer: Answer | None, offers: Sequence[PromptRow], hints: Sequence[Hint]) -> Page:
    """What is being asked, and each key that answers it."""
    entries = [*offers, *(answer.entries if answer and not answer.prompt.is_roll and not answer.twisting else ())]
    rows = [(entry.key, entry.option.label) for entry in entries]
    rows += [(key, label[:1].upper() + label[1:]) for key, label, _click in hints if key not in dict(rows)]
    if answer is None:
        asked = _("Tactics are playing") if view.running else outcome(view) if view.winner else awaited(view)
    else:
        asked = answer.prompt.question
        if answer.prompt.is_roll:
            rows.insert(0, ("0 … 9", _("Type the faces, or just the total of the dice.")))
        elif not answer.twisting:
            rows.insert(0, (shown_key("enter"), answer.entry.option.label))
    return [
        (_("Right now"), "heading"),
        (asked, "strong"),
        *((f"{key}\t{label}", "plain") for key, label in rows),
        ("", "plain"),
    ]


def _keys(viewer: Viewer, keymap: Keymap) -> Page:
    def section(title: str, rows: Iterable[tuple[str, str]]) -> Page:
        return [(title, "heading"), *((f"{key}\t{text}", "plain") for key, text in rows), ("", "plain")]

    answering = [
        (shown_key("enter"), _("Take the option under the cursor; in a dice field, an empty one lets Fracas roll")),
        ("↑ ↓", _("Move the cursor")),
        ("1 … 9", _("Attack that target at once; a letter takes its option")),
        ("=", _("At an attack: the table has settled it, so give the damage. At a roll: the final figure")),
        (shown_key("space"), _("After the last die: on to the next roll")),
        (shown_key("escape"), _("At an attack's roll: take the attack back")),
        ("+ -", _("Circumstance modifier on this attack")),
        ("← →", _("Select a card")),
        (_("PgUp PgDn"), _("Scroll the log")),
    ]
    general = [(keymap[name], _(key.about)) for name, key in FIGHT_KEYS.items() if viewer.is_gm or name in PLAYER_KEYS]
    marks = [
        ("▶", _("Whose turn it is")),
        ("● ◕ ◑ ◔ ×", _("Unhurt, hurt, badly hurt, near collapse, out of the fight")),
        ("★", _("A point that can still be spent on the result just shown")),
    ]
    page = [*section(_("Answering"), answering), *section(_("At any time"), general)]
    if viewer.is_gm:
        page += section(_("On the selected card"), ((keymap[name], _(key.about)) for name, key in CARD_KEYS.items()))
        page += section(_("Dice"), ((keymap[name], _(key.about)) for name, key in RULING_KEYS.items()))
    return [*page, *section(_("Marks"), marks)]


def _effects(sight: Sight, names: Iterable[str]) -> Page:
    page = [(_("Conditions and effects that need only their name"), "heading")]
    for label, said in (ready_in_words(name, sight) for name in names):
        page += [(printable(label), "strong"), ("    " + (said or _("for the GM to play")), "dim")]
    return page


def _commands(table: Table, viewer: Viewer) -> Page:
    commands = help_entries(table, viewer)
    page: list[tuple[str, str]] = []
    for heading, names in grouped(commands).items():
        ink = "strong" if page else "key"
        page += [("", "plain"), (heading, "heading")]
        for usage, about in map(commands.__getitem__, names):
            page += [(usage, ink), ("    " + about, "dim")]
    return page[1:]

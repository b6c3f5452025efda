"""The pages of the in-fight help."""

from collections.abc import Callable, Iterable
from functools import cache

from encounters.commands.dispatch import commands_for
from encounters.table.table import Table
from encounters.views.cards import CardView
from encounters.views.naming import side_in_words
from encounters.views.viewer import Viewer
from systems.core.wording.language import _, colon, usage_in_words
from tui.keymap import CARD_KEYS, FIGHT_KEYS, PLAYER_KEYS, RULING_KEYS, Keymap, shown_key
from tui.screens.reader import Page
from tui.widgets.gauges import figure


def help_pages(table: Table, viewer: Viewer, keymap: Keymap) -> dict[str, Callable[[], Page]]:
    from tui.rules_text import rule_lines

    encounter = table.history.encounter
    return {
        _("Keys"): lambda: _keys(viewer, keymap),
        _("Commands"): lambda: _commands(table, viewer),
        _("Rules"): cache(lambda: rule_lines(encounter.system, encounter.rules)),
    }


def _keys(viewer: Viewer, keymap: Keymap) -> Page:
    def section(title: str, rows: Iterable[tuple[str, str]]) -> Page:
        return [(title, "heading"), *((f"{key}\t{text}", "plain") for key, text in rows), ("", "plain")]

    answering = [
        (shown_key("enter"), _("Take the option under the cursor; in a dice field, an empty one lets Fracas roll")),
        ("↑ ↓", _("Move the cursor")),
        ("1 … 9", _("Attack that target at once; a letter takes its option")),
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


def _commands(table: Table, viewer: Viewer) -> Page:
    commands = [
        (
            "attack TARGET [with WEAPON] [+N|-N] [OPTION ...]",
            _("Answer an action prompt. Every option is a command too."),
        ),
        ("all attack TARGET", _("The same answer for every copy yet to act.")),
        ("act TEXT", _("Spend the turn on anything else, with a line in the log.")),
        *((command.usage, _(command.about)) for command in commands_for(table, viewer).values()),
    ]
    return [
        line
        for usage, about in commands
        for line in ((usage_in_words(usage, table.fight.system.name), "strong"), ("    " + about, "dim"))
    ]


def card_page(card: CardView) -> Page:
    facts = [side_in_words(card.side), card.card.role, card.player, card.looks, _("hidden") if card.hidden else ""]
    page = [(" · ".join(filter(None, facts)), "strong"), ("", "plain")]
    page += [(f"{gauge.label}{colon()} {figure(gauge)}", "plain") for gauge in card.card.gauges]
    page += [(f"{label}{colon()} {value}" if value else label, "plain") for label, value in card.card.stats]
    page += [(tag.text, "caution") for tag in card.card.tags] + [(effect.text, "talk") for effect in card.effects]
    page += [(_("seen as {alias}", alias=card.alias), "talk")] if card.alias else []
    return [*page, ("", "plain"), (_(card.notes), "dim")]

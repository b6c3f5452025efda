"""The two themes, and the named inks that panes draw with. No ink carries a meaning by its colour alone."""

from rich.style import Style
from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    "fracas-dark",
    primary="#7fb4e8",
    secondary="#c39be0",
    accent="#f0b84d",
    warning="#f0b84d",
    error="#f27d72",
    success="#86cf8b",
    foreground="#dfe1e4",
    background="#15171c",
    surface="#1c1f26",
    panel="#2a2f3a",
    dark=True,
    variables={"muted": "#9299a6", "rule": "#4a5160"},
)
LIGHT = Theme(
    "fracas-light",
    primary="#1c5a96",
    secondary="#7a3fa3",
    accent="#945a00",
    warning="#945a00",
    error="#b3261e",
    success="#24702c",
    foreground="#1f2227",
    background="#faf8f3",
    surface="#f1eee6",
    panel="#e4dfd2",
    dark=False,
    variables={"muted": "#61656d", "rule": "#aaa69b"},
)
THEMES = {"dark": DARK, "light": LIGHT}
SIDE_INKS = ("side0", "side1", "side2", "side3")


def ansi_colours_of(theme: Theme) -> TerminalTheme:
    """For the charts, which name plain terminal colours since the command line prints them too."""
    named = (
        theme.background,
        theme.error,
        theme.success,
        theme.warning,
        theme.secondary,
        theme.error,
        theme.primary,
        theme.foreground,
    )
    colours = [Color.parse(colour or "").rgb for colour in named]
    return TerminalTheme(colours[0], colours[-1], colours)


def _inks_of(theme: Theme) -> dict[str, Style]:
    def ink(colour: str | None, background: str | None = theme.background, **attributes: bool) -> Style:
        return Style(color=colour, bgcolor=background, bold=attributes.get("bold"), reverse=attributes.get("reverse"))

    text, muted = theme.foreground, theme.variables["muted"]
    sides = (theme.primary, theme.error, theme.secondary, theme.success)
    return {
        "plain": ink(text),
        "strong": ink(text, bold=True),
        "dim": ink(muted),
        "rule": ink(theme.variables["rule"]),
        "heading": ink(theme.primary, bold=True),
        "key": ink(theme.accent, bold=True),
        "good": ink(theme.success),
        "caution": ink(theme.warning),
        "bad": ink(theme.error),
        "alarm": ink(theme.error, bold=True),
        "talk": ink(theme.secondary),
        "cursor": ink(text, theme.panel, bold=True),
        "cursor key": ink(theme.accent, theme.panel, bold=True),
        "lit": ink(theme.accent, bold=True, reverse=True),
        **{name: ink(colour, bold=True) for name, colour in zip(SIDE_INKS, sides, strict=True)},
    }


INKS = {name: _inks_of(theme) for name, theme in THEMES.items()}

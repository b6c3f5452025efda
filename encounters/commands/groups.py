"""The commands as help lists them: the ten that matter, then the others by what they are for."""

from collections.abc import Iterable

from systems.core.wording.language import N_, _

_GROUPS = {
    N_("The ten that matter"): "attack damage heal effect clear add undo roll set next",
    N_("On a fighter's turn"): "all act go same use delay now move run advise result",
    N_("Health and conditions"): "temp modifier counter test kill revive flee surrender",
    N_("Who is where, and when"): "remove enter init swap pin place zone scene",
    N_("Secrets and notes"): "hide reveal note",
    N_("Overruling and going back"): "hit miss reroll redo history amend erase",
    N_("Who plays, and who rolls"): "give auto manual rolls ahead always",
    N_("Talking to the table"): "say whisper ask grant refuse",
    N_("Between fights"): "save keep rest continue",
}


def grouped(names: Iterable[str]) -> dict[str, list[str]]:
    """By heading. A name that no group lists, such as one of a game's own, comes last."""
    left = dict.fromkeys(names)
    groups = {_(title): [name for name in members.split() if name in left] for title, members in _GROUPS.items()}
    listed = {name for members in groups.values() for name in members}
    groups[_("Others, and this game's own")] = [name for name in left if name not in listed]
    return {title: members for title, members in groups.items() if members}

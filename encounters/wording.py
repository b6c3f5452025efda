"""The events of the GM's rulings, and the table's own notes."""

from systems.core.play.system import System
from systems.core.state.events import DECLARED_ANYWHERE, Event, EventType
from systems.core.wording.language import N_

#: How the code of a note starts.
NOTE = "table."

REMOVED = EventType("removed", N_("{actor} is taken out of the fight"), "gm")
HIDDEN = EventType("hidden", N_("{actor} slips out of sight"), "gm")
UNMASKED = EventType("unmasked", N_("{label} turns out to be {actor}"), "gm")
SET = EventType("set", N_("{actor}: {key} is now {text}"), "gm", gm_only=True)
SCENE_SET = EventType("scene_set", N_("Scene: {key} is now {text}"), "gm", gm_only=True)
INITIATIVE_SET = EventType(
    "initiative_set",
    N_("{actor} now has initiative {total}"),
    "gm",
    veiled="",
    fuller=N_("{actor} goes from initiative {before} to {total}"),
)
STEPS_IN = EventType("steps_in", N_("{actor} steps in"))
TEMP = EventType("temp", N_("{actor} has {amount} temporary health"), "relief", veiled="")
JOINING = EventType("joining", N_("{text} gives {count} to add"), "gm", gm_only=True)
PINNED = EventType("pinned", N_("{actor} keeps initiative {total} every round"), "gm", veiled="")
UNPINNED = EventType("unpinned", N_("{actor} no longer has a fixed initiative"), "gm", veiled="")
SWAPPED = EventType("swapped", N_("{actor} and {target} swap places"), "gm")
NOTED = EventType("noted", N_("Note on {actor}: {text}"), "gm", gm_only=True)
TAKEN_BACK = EventType("taken_back", N_("{actor} is now played by the GM"), "gm")
HANDED_OVER = EventType("handed_over", N_("{actor} is now played by {text}"), "gm")
RESTS = EventType("rests", N_("The party rests for {hours} {hours:hour|hours}"), "gm")
RESTS_IN_VAIN = EventType("rests_in_vain", N_("Nobody regains anything."), "miss")

RULED_HIT = EventType("table.ruled_hit", N_("The GM rules that {actor} succeeds"), "gm")
RULED_MISS = EventType("table.ruled_miss", N_("The GM rules that {actor} fails"), "gm")
REROLLED = EventType("table.rerolled", N_("The GM has {actor} roll {purpose} again"), "gm")
CAME_HEALED = EventType(
    "table.came_healed", N_("{actor} has recovered {amount} since the last fight"), "relief", veiled=""
)
CAME_WITH = EventType("table.came_with", N_("{actor} has regained {supply}: +{amount}"), "relief", veiled="")
CAME_CHANGED = EventType("table.came_changed", N_("{actor} is changed as in the file: {text}"), "gm", gm_only=True)
CAME_AS_LEFT = EventType(
    "table.came_as_left",
    N_("{actor}: both the last fight and the party's file changed {text}. The fight's holds"),
    "warning",
    gm_only=True,
)
ZONE_ADDED = EventType("table.zone_added", N_("The map has a new zone: {zone}"), "gm")
ZONE_SET = EventType("table.zone_set", N_("{label}: {key} is now {text}"), "gm")
ZONE_REMOVED = EventType("zone_removed", N_("The map loses a zone: {zone}"), "gm")
LINKED = EventType("zones_linked", N_("The map has a link: {zone} {key} {other}, {text}"), "gm")
UNLINKED = EventType("zones_unlinked", N_("The map loses a link: {zone} {key} {other}"), "gm")
FREE_ROLL = EventType("table.free_roll", N_("{label} rolls {text}"), "gm")
GM_ROLL = EventType("table.gm_roll", N_("The GM rolls {text}"), "gm")
SECRET_ROLL = EventType("table.secret_roll", N_("Secret roll: {text}"), "gm", gm_only=True)
AUTO = EventType("table.auto", N_("Tactics now play {text}"), "gm", gm_only=True)
MANUAL = EventType("table.manual", N_("Tactics stop"), "gm", gm_only=True)
LULL = EventType(
    "table.lull",
    N_("Play stops: nobody has had a choice for {rounds} rounds. Clear the effect that holds them, or go on"),
    "warning",
    gm_only=True,
)
ROUND_CAP = EventType(
    "table.round_cap", N_("Tactics stop: {rounds} {rounds:round has|rounds have} gone by"), "warning", gm_only=True
)
AHEAD = EventType("table.ahead", N_("{actor} is ready with: {text}"), "miss", veiled="")
STANDING = EventType("table.standing", N_("{actor} will always answer: {text}"), "miss", veiled="")
NOT_STANDING = EventType("table.not_standing", N_("{actor} will be asked each time"), "miss", veiled="")
LEFT_OUT = EventType(
    "table.left_out", N_("Step {step} no longer fits, and is left out: {text}"), "warning", gm_only=True
)
TURN_UNPLAYED = EventType(
    "table.turn_unplayed", N_("No line is left for this turn of {actor}"), "warning", gm_only=True
)
RESTARTED = EventType(
    "table.restarted",
    N_("This version's rules cannot pick up the action that was under way, so it starts again"),
    "warning",
)


def is_note(event: Event) -> bool:
    """The table said it, so no rule or override would say it again when its step is played again."""
    # An override tells these two, whatever their codes say.
    return event.code.startswith(NOTE) and event.code not in (ZONE_ADDED.code, ZONE_SET.code)


def event_type(code: str, system: System) -> EventType | None:
    """None if only a later release knows it."""
    return system.event_types.get(code) or DECLARED_ANYWHERE.get(code)

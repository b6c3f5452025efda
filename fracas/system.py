"""All that a game in another package needs. docs/adding-a-game.md walks through one."""

from systems.core.dice.distribution import Odds
from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice, Throw
from systems.core.play.action import PASS, Action, Twist, stand_by
from systems.core.play.commands import Override
from systems.core.play.initiative import roll_initiative
from systems.core.play.machine import Phase, everyone
from systems.core.play.prompts import Choice, Interrupted, Move, Option, Roll, Rule
from systems.core.sheets import fields
from systems.core.sheets.sheet import Scene, Sheet, Weapon
from systems.core.state.cards import Card, Gauge, Tag
from systems.core.state.common_events import HITS, MISSES, ROLLS, SURPRISED
from systems.core.state.events import Check, EventType
from systems.core.state.fight import Fight
from systems.core.state.fighter import DEAD, DOWN, FLED, UP, Fighter
from systems.core.system import System
from systems.core.wording.language import _

__all__ = [
    "DEAD",
    "DOWN",
    "FLED",
    "HITS",
    "MISSES",
    "PASS",
    "ROLLS",
    "SURPRISED",
    "UP",
    "Action",
    "Card",
    "Check",
    "Choice",
    "Dice",
    "EventType",
    "Fight",
    "Fighter",
    "Gauge",
    "Interrupted",
    "Move",
    "Odds",
    "Option",
    "Override",
    "Phase",
    "Roll",
    "Rule",
    "Scene",
    "Sheet",
    "System",
    "Tag",
    "Throw",
    "Twist",
    "Weapon",
    "_",
    "everyone",
    "fields",
    "parse_dice",
    "roll_initiative",
    "stand_by",
]

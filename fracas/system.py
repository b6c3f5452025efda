"""All that a game in another package needs. docs/adding-a-game.md walks through one."""

from systems.core import fields
from systems.core.action import PASS, Action, Twist, stand_by
from systems.core.cards import Card, Gauge, Tag
from systems.core.commands import Override
from systems.core.dice import Dice, Throw
from systems.core.events import Check, EventType
from systems.core.fight import Fight
from systems.core.fighter import DEAD, DOWN, FLED, UP, Fighter
from systems.core.initiative import roll_initiative
from systems.core.language import _
from systems.core.machine import Phase, everyone
from systems.core.notation import parse_dice
from systems.core.odds import Odds
from systems.core.prompts import Choice, Interrupted, Move, Option, Roll, Rule
from systems.core.sheet import Scene, Sheet, Weapon
from systems.core.system import System
from systems.core.wording import HITS, MISSES, ROLLS, SURPRISED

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

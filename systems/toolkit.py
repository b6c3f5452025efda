"""All that a game uses of the core, built in or not. `fracas.system` is this module under its public name."""

from systems.core.dice.distribution import Distribution, Odds, TooManyOutcomes
from systems.core.dice.notation import parse_damage, parse_dice
from systems.core.dice.throws import Dice, Group, Throw, dice, plus
from systems.core.errors import Illegal, Malformed, Refused
from systems.core.ground.zones import Zone
from systems.core.play.abilities import Use
from systems.core.play.action import Action, stand_by
from systems.core.play.action_options import PASS, Twist
from systems.core.play.attack import Attack
from systems.core.play.commands import Override, oppose, require_rivals, settle_contest, settle_test
from systems.core.play.common_moves import Spent
from systems.core.play.effect_words import inflict
from systems.core.play.effects import end as end_effects
from systems.core.play.effects import give as give_effect
from systems.core.play.fight import Fight
from systems.core.play.footwork import Footwork
from systems.core.play.harm import harm, heal
from systems.core.play.initiative import roll_initiative
from systems.core.play.phases import Phase, everyone
from systems.core.play.prompts import MISSED, Choice, Interrupted, Move, Option, Prompt, Roll, Rule, Test, roll_test
from systems.core.play.reach import close_in, gets_at
from systems.core.play.resting import let_rest, read_hours
from systems.core.play.rolled_health import RolledHealth
from systems.core.play.stages import TAKE, Ask, Contest, Damage, Each, Lands, Next
from systems.core.play.system import System
from systems.core.play.tactics import best_first, planned, weakest_foe
from systems.core.play.turn import take_action, with_common_moves
from systems.core.play.words import Words
from systems.core.sheets import fields, kinds
from systems.core.sheets.abilities import Ability, Payload
from systems.core.sheets.distances import read_distance
from systems.core.sheets.gear import listed_weapon
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import KeyPath, Reading
from systems.core.sheets.sheet import Scene, Sheet, Weapon
from systems.core.state import common_events as events
from systems.core.state import places
from systems.core.state.cards import Card, Gauge, Looks, Tag
from systems.core.state.common_events import HITS, MISSES, ROLLS, SURPRISED
from systems.core.state.events import Check, EventType
from systems.core.state.fighter import COUNTS, DEAD, DOWN, FLED, UP, Effect, Fighter, Modifiers, among
from systems.core.state.lasting import Cost, Lasting, Supplies
from systems.core.wording.language import N_, _, term
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, signed

__all__ = [
    "COUNTS",
    "DEAD",
    "DOWN",
    "FLED",
    "HITS",
    "MISSED",
    "MISSES",
    "N_",
    "PASS",
    "ROLLS",
    "SURPRISED",
    "TAKE",
    "UP",
    "Ability",
    "Action",
    "Ask",
    "Attack",
    "Card",
    "Check",
    "Choice",
    "Contest",
    "Cost",
    "Damage",
    "Dice",
    "Distribution",
    "Each",
    "Effect",
    "EventType",
    "Fight",
    "Fighter",
    "Footwork",
    "Gauge",
    "Group",
    "Illegal",
    "Interrupted",
    "KeyPath",
    "Lands",
    "Lasting",
    "Looks",
    "Malformed",
    "Modifiers",
    "Move",
    "Next",
    "Odds",
    "Option",
    "Override",
    "Payload",
    "Phase",
    "Prompt",
    "Reading",
    "Refused",
    "Roll",
    "RolledHealth",
    "Rule",
    "Rules",
    "Scene",
    "Sheet",
    "Spent",
    "Supplies",
    "System",
    "Tag",
    "Test",
    "Throw",
    "TooManyOutcomes",
    "Twist",
    "Use",
    "Weapon",
    "Words",
    "Zone",
    "_",
    "among",
    "best_first",
    "close_in",
    "dice",
    "end_effects",
    "events",
    "everyone",
    "fields",
    "fold",
    "gets_at",
    "give_effect",
    "harm",
    "heal",
    "hint",
    "inflict",
    "kinds",
    "let_rest",
    "listed_weapon",
    "oppose",
    "parse_damage",
    "parse_dice",
    "places",
    "planned",
    "plus",
    "read_distance",
    "read_hours",
    "recognise",
    "require_rivals",
    "roll_initiative",
    "roll_test",
    "settle_contest",
    "settle_test",
    "signed",
    "stand_by",
    "take_action",
    "term",
    "weakest_foe",
    "with_common_moves",
]

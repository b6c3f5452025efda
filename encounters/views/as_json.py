"""A view as the object that `--json` prints. Its keys and codes are fixed, and the same in every language."""

from collections.abc import Iterable, Mapping
from typing import Any

from encounters.views.cards import CardView
from encounters.views.prompts import OptionView, PromptView
from encounters.views.view import View


class Reply(str):
    """A command's reply that scripts also get as data."""

    fields: Mapping[str, object] = {}


def reply_as_json(reply: str) -> dict[str, object]:
    return {"reply": reply, **(reply.fields if isinstance(reply, Reply) else {})} if reply else {}


def view_as_json(view: View, log: Iterable[str] = (), error: str | None = None) -> dict[str, Any]:
    prompt = view.prompt
    return {
        "ok": error is None,
        "error": error,
        "round": view.round,
        "phase": view.phase,
        "active": view.active,
        "order": [card.id for card in view.cards],
        "winner": view.winner,
        "prompt": _prompt(prompt) | {"suggested": view.suggested} if prompt else None,
        "awaiting": None if not prompt else "gm" if view.stalled or not prompt.player else prompt.player,
        "offers": [_option(option) for option in view.offers],
        "combatants": [_combatant(card) for card in view.combatants],
        "warning": view.warning or None,
        "log": list(log),
        **({} if view.step is None else {"step": view.step}),
    }


def _prompt(prompt: PromptView) -> dict[str, Any]:
    roll = {"dice": prompt.dice or None, "purpose": prompt.purpose} if prompt.kind == "roll" else {}
    options = [_option(option) for option in prompt.listed_options]
    choice = prompt.choice
    weapons = dict.fromkeys(option.weapon for option in prompt.options if option.weapon)
    twists = [
        {"weapon": weapon, "word": twist.word, "label": twist.label, "values": list(twist.values)}
        for weapon in weapons
        for twist in (choice.twists(weapon) if choice else ())
    ]
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "actor": prompt.actor,
        **roll,
        "default": prompt.default,
        "options": options,
        **({"twists": twists} if twists else {}),
    }


def _option(option: OptionView) -> dict[str, Any]:
    figures = {key: getattr(option.odds, key, None) for key in ("chance", "damage", "lands", "harm", "healing")}
    known = {key: float(value) for key, value in figures.items() if value is not None}
    return {"command": option.command, "label": option.label, **known}


def _combatant(card: CardView) -> dict[str, Any]:
    extras = {
        "player": card.player,
        "hidden": card.hidden,
        "alias": card.alias,
        "notes": card.notes,
        "hazard": card.hazard,
        "delayed": card.delayed,
        "temp": card.temp,
        "counters": {name: left for name, (left, _most) in card.counters.items()},
    }
    return {
        "id": card.id,
        "name": card.given_name,
        "side": card.side,
        "status": card.status,
        "condition": card.condition,
        **({"initiative": card.initiative} if card.known else {}),
        **card.figures,
        "effects": [
            {"label": effect.label, **({"modifiers": effect.modifiers} if effect.modifiers else {})}
            for effect in card.effects
        ],
        **{key: value for key, value in extras.items() if value and key not in card.figures},
    }

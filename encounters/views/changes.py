"""How two views of one fight differ, in words."""

from encounters.views.cards import CardView
from encounters.views.naming import side_in_words
from encounters.views.view import View
from systems.core.wording.language import _


def changes(before: View, after: View) -> list[str]:
    old, new = ({card.id: card for card in view.combatants} for view in (before, after))
    lines = []
    for key in old | new:
        then, now = _facts(old.get(key)), _facts(new.get(key))
        if then != now:
            lines.append(_changed((old | new)[key].name, then, now))
    if _standing(before) != _standing(after):
        lines.append(_changed(_("Fight"), [_standing(before)], [_standing(after)]))
    return lines


def _changed(name: str, then: list[str], now: list[str]) -> str:
    gone, come = (", ".join(fact for fact in one if fact not in other) for one, other in ((then, now), (now, then)))
    return _("{actor}: {text}", actor=name, text=f"{gone or '—'} → {come or '—'}")


def _facts(card: CardView | None) -> list[str]:
    if card is None:
        return []
    return [
        card.looks,
        *([_("hidden")] if card.hidden else []),
        *(f"{gauge.label} {gauge.value}/{gauge.most}" for gauge in card.card.gauges),
        *(tag.text for tag in card.card.tags),
        *(effect.text for effect in card.effects),
        *(f"{label} {value}".strip() for label, value in card.card.stats),
        *([_("initiative {total}", total=card.initiative)] if card.initiative is not None else []),
        *filter(None, [card.player, card.alias, card.notes]),
    ]


def _standing(view: View) -> str:
    if view.winner:
        return _("won by {side}", side=side_in_words(view.winner))
    return _("round {round}, {name}", round=view.round, name=view.prompt.actor_name if view.prompt else "")

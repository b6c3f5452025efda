"""A hero's cost, worked out from the book's rules for each case."""

import pytest

from encounters.files.loader import read_encounter


def cost_of(**sheet):
    encounter = read_encounter({"system": "mahamoth", "combatant": [{"name": "A", "player": "p", **sheet}]})
    return encounter.system.cost_of(encounter.fighters[0])


@pytest.mark.parametrize(
    ("sheet", "figures"),
    [
        ({"strength": 3, "agility": 1}, {"attributes": 4, "combat": 0, "experience": 0}),
        # One score at −1 buys a fifth point.
        ({"strength": 3, "agility": 2, "aura": -1}, {"attributes": 4, "experience": 0}),
        # Creation stops at 3, so 4 and 5 are bought.
        ({"melee": 5, "defence": 1}, {"combat": 4, "experience": 4 + 5}),
        # Fierce gives the 4, and lifts the cap.
        ({"melee": 6, "defence": 1, "boons": ["Fierce"]}, {"combat": 4, "experience": 5 + 6}),
        ({"mind": 4, "aura": 1, "boons": ["Superior attribute"]}, {"attributes": 4, "experience": 0}),
        ({"brawl": 2, "boons": ["Fierce"]}, {"combat": 1, "experience": 0}),
        # Two points too many: the cheapest steps are the 1 of one career and the 2 of another.
        ({"careers": {"blade": 3, "pilgrim": 2, "stoker": 1}}, {"careers": 4, "experience": 1 + 2}),
    ],
)
def test_creation_then_boons_then_experience(sheet, figures):
    cost = cost_of(**sheet)
    assert figures.items() <= cost.figures.items()
    assert not cost.faults


@pytest.mark.parametrize(
    "sheet",
    [
        {"melee": 6},
        {"strength": 6, "boons": ["Fierce"]},
        {"melee": 6, "brawl": 6, "boons": ["Fierce"]},
        {"melee": 7, "boons": ["Fierce"]},
        {"mind": -1, "aura": -1},
        {"mind": -2},
    ],
)
def test_what_the_book_does_not_allow_is_said(sheet):
    assert len(cost_of(**sheet).faults) == 1


def test_only_a_hero_is_priced():
    assert cost_of(rank="creature", strength=9) is None


@pytest.mark.parametrize(
    ("sheet", "assumed"),
    [
        ({"strength": 3, "agility": 1, "melee": 5}, []),
        ({"careers": {"blade": 1}}, ["4 points for careers"]),
        # The fifth point comes from a score at −1, which is then raised again.
        ({"strength": 3, "agility": 2}, ["−1 to 0 costs 1"]),
        ({"mind": 6, "boons": ["Superior attribute"]}, ["Superior attribute allows 6", "boons and flaws are free"]),
    ],
)
def test_a_price_names_the_guesses_that_it_rests_on(sheet, assumed):
    assert list(cost_of(**sheet).assumed) == assumed

import fracas


def test_a_fighters_place_in_the_file_does_not_decide_who_falls():
    sheet = {"health": 12, "weapons": [{"name": "club", "attack": "1d20", "damage": "1d8"}]}
    party = [{"name": name, "side": "party", **sheet} for name in ("Ann", "Bea", "Cal")]
    encounter = {"system": "generic", "combatant": [*party, {"name": "Ogre", "side": "foes", **sheet, "health": 40}]}
    falls = [fighter["falls"] for fighter in fracas.simulate(encounter, fights=1500, seed=1, jobs=1)["combatants"][:3]]
    assert min(falls) > 0.1
    assert max(falls) - min(falls) < 0.06

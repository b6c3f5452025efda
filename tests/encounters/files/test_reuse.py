"""Includes, templates, and what-if settings."""

import pytest

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter, read_encounter
from encounters.files.summaries import Summary, summaries
from encounters.files.what_if import with_setting
from encounters.opening import start
from encounters.views.describing import as_data
from systems.core.errors import Refused

ONE = '\n[[combatant]]\nname = "Ana"\n'


@pytest.fixture
def load(tmp_path):
    def load(main, **others):
        for name, text in {"main": main, **others}.items():
            path = tmp_path / f"{name.replace('__', '/')}.toml"
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return load_encounter(tmp_path / "main.toml")

    return load


def ids(encounter):
    return [fighter.id for fighter in encounter.fighters]


def test_includes_are_relative_to_the_file_that_names_them_and_come_first(load):
    encounter = load(
        'include = "lib\\\\Party"\n[rules]\nround_cap = 7' + ONE,
        lib__party='title = "Party"\ninclude = ["house.toml"]\n[[combatant]]\ntemplate = "knight"',
        lib__house='system = "generic"\n[rules]\nround_cap = 5\nties_hit = false\n[template.Knight]\ndefence = 18',
    )
    assert (encounter.title, ids(encounter)) == ("main", ["knight", "ana"])
    assert (encounter.rules.round_cap, encounter.rules.ties_hit, encounter.fighters[0].sheet.defence) == (7, False, 18)


def test_a_file_reached_by_many_ways_counts_once(load):
    files = {f"f{depth}": f"include = {[f'f{depth + 1}'] * 50}" for depth in range(9)}
    assert ids(load('system = "generic"\ninclude = "f0"', **files, f9=ONE)) == ["ana"]


def test_a_shipped_encounter_can_be_included_by_name(load):
    name = next(iter(shipped_encounters()))
    assert ids(load(f'include = ["{name}", "bestiary"]' + ONE)) == [*ids(load_encounter(name)), "ana"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"f0": 'include = "main"'}, r"f0.toml:1: .*main.toml → f0.toml → main.toml"),
        ({f"f{n}": f'include = "f{n + 1}"' for n in range(10)} | {"f10": ""}, r"f9.toml:1: .*at most 10"),
        ({"f0": f"include = {[f'g{n}' for n in range(100)]}"} | {f"g{n}": "" for n in range(100)}, "up to 100 files"),
        ({"f0": 'system = "mahamoth"'}, r"f0.toml:1: .*for “mahamoth”"),
        ({"f0": "\n\n[template.x]\nhelth = 2"}, r"f0.toml:4: .*“health”"),
        ({"f0": ONE}, r"main.toml:4: .*f0.toml:2"),
        ({"f00": ""}, r"main.toml:2: .*Did you mean “f00.toml”"),
    ],
)
def test_a_bad_include_is_placed(load, files, said):
    with pytest.raises(Refused, match=said):
        load('system = "generic"\ninclude = "f0"' + ONE, **files)


def test_templates_chain_merge_scores_and_replace_the_rest(load):
    text = """system = "highlander"
[template.Captain]
template = "GUARD"
specialities = { dodge = 3 }
weapons = "axe"
[template.Guard]
name = "Gate guard"
strength = 4
specialities = { blades = 2, dodge = 1 }
weapons = ["sword", "knife"]
[[combatant]]
template = "captain"
will = 5
[[combatant]]
template = "guard"
"""
    captain, guard = load(text).fighters
    assert (captain.name, guard.name, captain.sheet.strength, captain.sheet.will) == ("Captain", "Gate guard", 4, 5)
    assert captain.sheet.specialities == {"blades": 2, "dodge": 3}
    assert [weapon.name for weapon in captain.sheet.weapons] == ["axe"]


def test_a_template_may_amend_its_namesake_in_the_bestiary_and_house_rules_reach_it(load):
    text = """system = "mahamoth"
[rules.weapons]
"short cleaver" = { damage = "3d6" }
[template.Brute]
template = "Brute"
aura = 4
[[combatant]]
template = "brute"
"""
    sheet = load(text).fighters[0].sheet
    assert (sheet.rank, sheet.aura, str(sheet.weapons[0].damage)) == ("rabble", 4, "3d6")


def test_templates_in_a_circle_are_refused(load):
    with pytest.raises(Refused, match="a → b → a"):
        load('system = "generic"\n[template.a]\ntemplate = "b"\n[template.b]\ntemplate = "a"' + ONE)


def test_summaries_list_only_encounters(tmp_path):
    (tmp_path / "a.toml").write_text('Système = "Générique"\nrésumé = "Hi."\ndifficulté = "mortel"' + ONE, "utf-16")
    (tmp_path / "b.toml").write_text('[project]\nname = "x"', encoding="utf-8")
    assert summaries(sorted(tmp_path.iterdir())) == [
        Summary(tmp_path / "a.toml", "a", "generic", "Hi.", "deadly", names=("Ana",))
    ]


@pytest.fixture
def brawl(load):
    return load('system = "mahamoth"' + ONE + 'side = "a"\nweapons = "axe"\n[[combatant]]\nname = "Dr. Ox"\ncount = 2')


def test_a_setting_changes_a_count_and_leaves_the_original(brawl):
    assert ids(with_setting(brawl, "Dr. Ox.count", "3")) == ["ana", "dr.-ox-1", "dr.-ox-2", "dr.-ox-3"]
    assert ids(with_setting(brawl, "dr.count", "0")) == ["ana"]
    assert ids(brawl) == ["ana", "dr.-ox-1", "dr.-ox-2"]


def test_a_setting_works_out_again_what_follows_from_it(brawl):
    assert [fighter.sheet.vitality for fighter in with_setting(brawl, "dr.strength", "3").fighters] == [10, 13, 13]
    assert with_setting(brawl, "rules.vitality", "20").fighters[0].sheet.vitality == 20
    assert str(with_setting(brawl, "rules.weapons.axe.damage", "2d6").fighters[0].sheet.weapons[0].damage) == "2d6"
    assert with_setting(brawl, "scene.surprised", "A").scene.surprised == "a"


@pytest.mark.parametrize("subject", ["ana", "bob.count", "ana.agilty", "scene.surprised", "rules.nothing", "ana.count"])
def test_a_wrong_setting_is_refused(brawl, subject):
    with pytest.raises(Refused):
        with_setting(brawl, subject, "x")


@pytest.mark.parametrize(
    ("subject", "value", "leaders"),
    [
        ("Ogre.count", "3", {"wolf": "ogre-3"}),
        ("Ogre.count", "1", {"wolf": "ogre"}),
        ("Ogre.count", "0", {}),
        ("Wolf.count", "2", {"wolf-1": "ogre-2", "wolf-2": "ogre-2"}),
        ("Wolf.acts_with", "Ana", {"wolf": "ana"}),
    ],
)
def test_a_setting_leaves_each_follower_acting_with_someone_who_is_there(load, subject, value, leaders):
    pack = '[[combatant]]\nname = "Ogre"\ncount = 2\n[[combatant]]\nname = "Wolf"\nacts_with = "Ogre"'
    encounter = load(f'system = "generic"{ONE}{pack}')
    fighters = with_setting(encounter, subject, value).fighters
    assert {fighter.id: fighter.acts_with for fighter in fighters if fighter.acts_with} == leaders
    assert encounter.fighters[-1].acts_with == "ogre-2"
    with pytest.raises(Refused, match="Nobody here is called “Bob”"):
        with_setting(encounter, "Wolf.acts_with", "Bob")


def test_a_changed_rule_leaves_the_named_effects_as_they_were():
    troll = {"name": "Troll", "health": 20, "effects": ["Burning"]}
    encounter = read_encounter({"system": "generic", "effects": {"Burning": "takes 3"}, "combatant": [troll]})
    assert start(with_setting(encounter, "rules.round_cap", "20")).fight.fighters["troll"].damage == 3


@pytest.mark.parametrize("name", shipped_encounters())
def test_a_rule_set_to_its_own_value_changes_no_sheet(name):
    encounter = load_encounter(name)
    assert as_data(with_setting(encounter, "rules.round_cap", str(encounter.rules.round_cap))) == as_data(encounter)


def test_a_changed_count_keeps_the_wounds_of_those_who_were_there():
    guards = {"name": "Guard", "count": 2, "health": 9, "now": [{"damage": 1}, {"damage": 2}]}
    encounter = with_setting(read_encounter({"system": "generic", "combatant": [guards]}), "Guard.count", "3")
    assert [fighter.damage for fighter in encounter.fighters] == [1, 2, 0]

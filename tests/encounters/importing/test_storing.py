"""`fracas import`, the user's bestiary, and what is never overwritten."""

import json
from pathlib import Path

import pytest

from encounters.files.loader import load_encounter, read_encounter
from encounters.files.own_bestiary import bestiary_folder
from encounters.files.templates import bestiary
from systems.core.errors import Refused
from systems.registry import load_system

DUEL = 'system = "generic"\n[[combatant]]\nname = "Ana"\nplayer = "ana"\n[[combatant]]\nname = "Bo"\n'


@pytest.fixture
def run(command):
    Path("foes.csv").write_text("name,hp\nMire Imp,7\nToad,9\n", encoding="utf-8")
    Path("duel.toml").write_text(DUEL, encoding="utf-8")
    return lambda *arguments, typed="": command(*arguments, typed=typed.encode())


def health_of(template):
    return str(read_encounter({"system": "generic", "combatant": [{"template": template}]}).fighters[0].sheet.health)


def test_every_encounter_sees_the_bestiary_and_a_save_does_not_need_it(run):
    run("play", "duel.toml", "--plain", "--seed", "1", "--save", "before.save")
    assert run("import", "foes.csv")[0] == 0
    assert health_of("mire imp") == "7"
    run("play", "duel.toml", "--plain", "--seed", "1", "--save", "after.save")
    assert Path("after.save").stat().st_size == Path("before.save").stat().st_size
    run("play", "after.save", "--plain", typed="add 2 mire imps\n")
    for file in bestiary_folder("generic").iterdir():
        file.unlink()
    _status, out, _errors = run("play", "after.save", "--json")
    assert json.loads(out.splitlines()[-1])["combatants"][-1]["id"] == "mire-imp-2"


def test_importing_twice_makes_no_doubles_and_keeps_what_was_edited(run):
    run("import", "foes.csv")
    toad = bestiary_folder("generic") / "Toad.toml"
    toad.write_text(toad.read_text(encoding="utf-8").replace("9", "90"), encoding="utf-8")
    status, out, _errors = run("import", "foes.csv", "foes.csv", "--json")
    told = json.loads(out)
    assert status == 0 and [(one["name"], one["unchanged"]) for one in told["creatures"]] == [("Mire Imp", True)]
    assert told["skipped"][-1]["name"] == "Toad" and "--force" in told["skipped"][-1]["reason"]
    assert health_of("Toad") == "90" and len(list(toad.parent.iterdir())) == 2
    run("import", "-", "--force", typed="name,hp\nTOAD,11")
    assert health_of("Toad") == "11" and len(list(toad.parent.iterdir())) == 2


def test_a_file_is_only_overwritten_when_told(run):
    assert run("import", "foes.csv", "-o", "out.toml")[0] == run("import", "foes.csv", "-o", "out.toml")[0] == 0
    assert not bestiary_folder("generic").exists()
    status, _out, errors = run("import", "foes.csv", "-o", "duel.toml")
    assert status == 2 and "--force" in errors and Path("duel.toml").read_text(encoding="utf-8") == DUEL
    assert "is being imported" in run("import", "foes.csv", "-o", "foes.csv", "--force")[2]
    run("import", "foes.csv", "-o", "duel.toml", "--force")
    assert "Toad" in Path("duel.toml").read_text(encoding="utf-8")


def test_one_unreadable_file_stops_the_import_before_anything_is_written(run):
    assert run("import", "foes.csv", "duel.toml")[0] == 2
    assert not bestiary_folder("generic").exists()


@pytest.mark.parametrize("name", ["../../up", "con", ".dot", 'a\\b:c*"d"?', "100%41", "[b]old\x1b[31m", "x.toml"])
def test_a_name_stays_a_name(name, run, home):
    _status, out, _errors = run("import", "-", typed='name,hp\n"' + name.replace('"', '""') + '",4')
    [file] = (path for path in home.rglob("*") if path.is_file())
    assert file.parent == bestiary_folder("generic") and not set(file.name) & set('\\:*"?\x1b') and "\x1b" not in out
    assert health_of(name) == "4"


def test_an_own_creature_replaces_a_shipped_one_and_may_amend_it(run):
    name, shipped = next((name, one) for name, one in bestiary(load_system("generic")).items() if "defence" in one)
    run("import", "-", typed=f"name,template,hp\n{name},{name},77")
    [fighter] = read_encounter({"system": "generic", "combatant": [{"template": name}]}).fighters
    assert (str(fighter.sheet.health), fighter.sheet.defence) == ("77", shipped["defence"])


def test_a_slip_in_one_creature_s_file_names_it_and_spares_the_others(run):
    run("import", "foes.csv")
    (bestiary_folder("generic") / "Toad.toml").write_text('[template.Toad]\nhealth = "9', encoding="utf-8")
    with pytest.raises(Refused, match=r"Toad\.toml:2: A quote is missing"):
        health_of("Toad")
    assert health_of("Mire Imp") == "7"


def test_a_shipped_encounter_keeps_its_own_sheets_and_a_template_no_rolled_initiative(run):
    assert run("import", "-", "--system", "5e", typed="name,hp,initiative\nIlse,2,19\nOrc,9,12\n")[0] == 0
    [own] = read_encounter({"system": "5e", "combatant": [{"template": "Ilse"}]}).fighters
    shipped = next(fighter for fighter in load_encounter("goblin-toll").fighters if fighter.id == "ilse")
    assert (str(own.sheet.hp), own.pinned, own.sheet.abilities) == ("2", False, ())
    assert shipped.sheet.abilities

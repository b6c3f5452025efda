"""Tables of fighters, as spreadsheets save them."""

import pytest

from encounters.files.loader import load_encounter
from encounters.importing.conversion import Conversion
from encounters.importing.sources import source_in
from encounters.importing.storing import store_in_file
from systems.core.errors import Refused


def conversion(text, game=None, encoding="utf-8"):
    return Conversion([source_in(text.encode(encoding), "table.csv")], game)


@pytest.fixture
def fighters(tmp_path):
    def load(*arguments):
        found = conversion(*arguments)
        assert not found.skipped
        store_in_file(found, tmp_path / "out.toml")
        return load_encounter(tmp_path / "out.toml").fighters

    return load


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('name,is_player,hp,ac,weapon,attack,damage\nÉlo,True,23,16,axe,+5,1d8+3\n"Wight, Bog",False,"1,259",13,,,\n', "utf-8"),
        ("Nom;PJ;PV;CA;Arme;Attaque;Dégâts\r\nÉlo;VRAI;23,00;16;axe;5;1d8+3\r\n;;;;;;\r\nWight, Bog;FAUX;1\u00a0259;13;;;\r\n", "cp1252"),
        ("sep=;\r\nName;PC;Hit Points;Armor Class;Weapon;To Hit;Dmg\r\nÉlo;x;23;16;axe;'+5;1d8 + 3\r\nWight Bog;;1259;13", "utf-8-sig"),
        ("My party\t\t\r\n\r\nNAME \tPlayer\tMax HP\tDefense\tWeapon 1\tAttack 1\tDamage 1\r\nÉlo\telo\t23\t16\taxe\t+5\t1d8+3\r\nWight Bog\t-\t1259\t13", "utf-16"),
        ("| name | pc | hp | ac | weapon | atk | dmg |\n|---|---|---|---|---|---|---|\n| Élo | yes | 23 | 16 | axe | +5 | 1d8+3 |\n| Wight Bog | no | 1259 | 13 |", "utf-8"),
    ],
    ids=["plain", "French", "Excel", "Unicode text", "Markdown"],
)  # fmt: skip
def test_a_table_reads_the_same_however_it_was_saved(text, encoding, fighters):
    elo, wight = fighters(text, "generic", encoding)
    assert (elo.name, elo.player, str(elo.sheet.health), elo.sheet.defence) == ("Élo", "elo", "23", 16)
    assert [(one.name, str(one.attack), str(one.damage)) for one in elo.sheet.weapons] == [("axe", "1d20+5", "1d8+3")]
    assert (wight.name, wight.player, str(wight.sheet.health), wight.sheet.weapons) == ("Wight Bog", "", "1259", ())


def test_the_columns_tell_the_game_and_may_be_shortened_or_french(fighters):
    [ana] = fighters('Nom;Agi;Vigueur;Mêlée;Armes\nAna;2;1;3;"axe, knife"', "mahamoth")
    assert (ana.sheet.agility, ana.sheet.strength, ana.sheet.melee) == (2, 1, 3)
    assert [weapon.name for weapon in ana.sheet.weapons] == ["axe", "knife"]
    assert conversion("name,hp,ac\nAna,1,2").system.name == "generic"
    assert conversion("name,melee,careers.pilot,boons\nAna,1,2,").system.name == "mahamoth"


def test_an_unknown_column_is_kept_in_the_notes_and_told_of():
    found = conversion("name,helth,Loot\nOrc,7,3 coins", "generic")
    assert found.creatures[0].table == {"notes": "helth: 7 · Loot: 3 coins"}
    assert "helth, Loot" in found.remarks[0] and "Did you mean “health”?" in found.remarks[0]


def test_rows_of_one_name_are_numbered(fighters):
    assert [one.name for one in fighters("name,hp\nOrc,5\nOrc 1,6\norc,7")] == ["Orc 2", "Orc 1", "orc 3"]


@pytest.mark.parametrize(("last", "pins"), [("Bo,9,yes", [None, None]), ("Orc,9,no", [15, 9])])
def test_rolled_initiative_is_kept_for_a_fight_and_not_for_a_party(last, pins):
    found = conversion(f"name,initiative,pc\nAna,15,yes\n{last}", "5e")
    assert [one.table.get("pin") for one in found.creatures] == pins
    assert ("left out" in found.remarks[0]) == (pins[0] is None)


@pytest.mark.parametrize("rows", ["Orc,15.0\nImp,9.0", "Orc,15\nImp,n/a", "Orc,15\nImp,#REF!"])
def test_rolled_initiative_does_not_become_a_bonus_for_the_look_of_a_cell(rows):
    assert conversion(f"name,initiative\n{rows}", "5e").creatures[0].table == {"pin": 15}


def test_weapons_keep_their_numbers_whatever_the_order_of_the_columns():
    [ana] = conversion("name,weapon 2,damage 2,weapon,damage\nAna,bow,1d6,axe,1d8", "5e").creatures
    assert [weapon["name"] for weapon in ana.table["weapons"]] == ["axe", "bow"]


def test_a_game_without_an_initiative_key_takes_the_figure_as_rolled(fighters):
    [ana] = fighters("name,initiative\nAna,15", "highlander")
    assert (ana.pinned, ana.initiative) == (True, 15)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Orc;many;12", "line 2: hp:"),
        ("Orc;7/15;12", "not “7/15”"),
        ("Orc;1,000;12", "not “1,000”"),
        ("Orc;7;12;3", "more cells"),
        (";7;12", "no “name”"),
        ("Total;70;12", "not a creature"),
    ],
)
def test_a_row_that_could_be_misread_is_skipped_with_its_line(row, reason):
    found = conversion(f"name;hp;ac\n{row}\nElf;5;11", "generic")
    assert [one.name for one in found.creatures] == ["Elf"]
    assert reason in found.skipped[0].reason


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,hp,health\nOrc,1,2", "“hp” and “health” are the same key"),
        ('name,hp\n"Orc,1\nElf,2\nImp,3', "quote on line 2 is never closed"),
        ("name,hp\n", "no row"),
        ("name,hp\n" + "Orc,1\n" * 10_001, "10,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_a_table_that_cannot_be_trusted_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        conversion(text, "generic")


def test_the_gm_is_nobodys_player(fighters):
    found = fighters("name,player\nAna,Sam\nBo,PC\nOrc,DM\nRat,npc\nLoup,MJ\nImp,GM", "5e")
    assert [one.player for one in found] == ["sam", "bo", "", "", "", ""]


def test_a_challenge_may_be_a_decimal_and_damage_may_give_its_average(fighters):
    orc, wolf = fighters('name,cr,attack,damage\nOrc,0.50,5,9 (1d12+3)\nWolf,"0,25",4,2d4', "5e")
    assert (orc.sheet.xp, wolf.sheet.xp, str(orc.sheet.weapons[0].damage)) == (100, 50, "1d12+3")


@pytest.mark.parametrize(("column", "cell", "reason"), [("cr", "4-Jan", "1/4"), ("str", "+2", "modifier")])
def test_a_cell_that_would_be_misread_skips_its_row(column, cell, reason):
    [skipped] = conversion(f"name,{column}\nOrc,{cell}", "5e").skipped
    assert reason in skipped.reason


def test_initiative_that_is_taken_for_a_bonus_is_remarked_on():
    assert "bonus" in conversion("name,initiative\nOrc,7\nRat,3\nImp,18", "5e").remarks[0]


@pytest.mark.parametrize("title", ["init", "initiative bonus"])
def test_one_signed_initiative_makes_them_all_bonuses(title, fighters):
    found = fighters(f"name,hp,{title}\nA,15,2\nB,15,0\nC,10,–1", "generic")
    assert [str(one.sheet.initiative) for one in found] == ["1d20+2", "1d20", "1d20-1"]


@pytest.mark.parametrize("row", ["12-15,1,4", "12–15,1,4", "9,(1),4", "9,1,1d8+3 / 1d10+3"])
def test_a_range_or_a_figure_in_brackets_is_not_guessed_at(row):
    [skipped] = conversion(f"name,hp,attack,damage\nA,9,1,4\nB,{row}", "generic").skipped
    assert "not “" in skipped.reason


def test_the_title_of_a_section_is_no_fighter_and_none_is_no_player(fighters):
    text = "Heroes,,\nname,hp,player\nA,10,ana\n,,\nMonsters,,\nname,hp,player\nB,5,none\nC,5,(GM)"
    assert [(one.name, one.player) for one in fighters(text, "generic")] == [("A", "ana"), ("B", ""), ("C", "")]


@pytest.mark.parametrize("bonus", ["", "to hit"])
def test_a_number_of_attacks_is_no_bonus(bonus, fighters):
    [ogre] = fighters(f"name,hp,damage,attacks,{bonus}\nOgre,59,2d8,2,{bonus and 6}", "5e")
    assert (ogre.sheet.weapons[0].attack, ogre.notes) == (6 if bonus else 0, "attacks: 2")

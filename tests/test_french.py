"""The French catalogs are whole and current, and a fight is the same fight in either language."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from random import Random
from string import Formatter

import pytest

from encounters.commands.dispatch import commands_for
from encounters.files.loader import load_encounter, read_encounter
from encounters.files.what_if import with_setting
from encounters.folders import config_folder
from encounters.opening import open_table, start
from encounters.table.verify import verify
from encounters.views.describing import facts
from encounters.views.viewer import GM
from scripts import catalogs
from systems.core.errors import Refused
from systems.core.wording import language as languages
from systems.core.wording.catalog import compiled_path, read_catalog
from systems.core.wording.language import language, originals, usage_in_words
from systems.core.wording.text import fold
from tests.playing import combatant, play, state, table_from
from tests.systems.test_every_system import Monkey, drawn_from_bestiary, shipped_for
from tui.cli import main
from tui.line_mode import card_line, prompt_lines

FIGHTS = int(os.environ.get("FRACAS_FIGHTS", "1"))
DUEL = """
system = "mahamoth"
combatant = [
  { name = "Ana", player = "ana", agility = 3, melee = 3, vitality = 30, weapons = ["knife", "axe"], pin = 9 },
  { name = "Bob", side = "foes", melee = 1, vitality = 12, weapons = ["mace"], pin = 5 },
  { template = "Hull gnawer", side = "foes", count = 2, pin = 1 },
]
"""
#: Each line, in French and in English.
LINES = [
    ("attaque Bob avec hache", "attack Bob with axe"),
    ("4 3", "4 3"),
    ("parer", "parry"),
    ("annuler", "undo"),
    ("rétablis", "redo"),
    ("dés 1 2", "dice 1 2"),
    ("total 4", "total 4"),
    ("dégâts Bob 3", "damage Bob 3"),
    ("effet Bob sonné pendant 2 tours", "effect Bob sonné for 2 rounds"),
    ("effet Ana abri défense +1 jusqu’au début de ronge-coque-2", "effect Ana abri defence +1 until start of hull-gnawer-2"),
    ("effet Ana élan jusqu'à la fin de Bob", "effect Ana élan until end of Bob"),
    ("jets auto", "rolls auto"),
    ("toujours Ana encaisser", "always Ana take"),
    ("tous attaquer Ana", "all attack Ana"),
    ("soigne Ana 20", "heal Ana 20"),
    ("changer Bob vigueur 2", "set Bob strength 2"),
    ("ajouter 2 Rampeur des conduits camp ennemis", "add 2 Duct crawler side foes"),
    ("tuer ronge*", "kill hull*"),
    ("auto tous", "auto all"),
]  # fmt: skip


@contextmanager
def speaking(code):
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def french():
    return {package: catalogs.read(package, "fr") for package in catalogs.PACKAGES}


def entries():
    return [(context, english, text) for catalog in french().values() for (context, english), text in catalog.items()]


def codes(data):
    """JSON without its sentences."""
    if isinstance(data, dict):
        worded = ("log", "label") if "command" in data or "word" in data else ("log",)
        return {key: codes(value) for key, value in data.items() if key not in worded}
    return [codes(item) for item in data] if isinstance(data, list) else data


def test_no_translation_is_missing_or_dead():
    wanted = catalogs.updated(french())
    for package, catalog in french().items():
        missing = [key for key in wanted[package] if not catalog.get(key)]
        dead = [key for key in catalog if key not in wanted[package]]
        assert (missing, dead) == ([], []), f"run scripts/catalogs.py, then translate in {package / 'locale'}"


def test_a_translation_has_the_fields_of_its_sentence():
    def fields(text):
        return {part[1:] if "|" not in part[2] else (part[1], "", None) for part in Formatter().parse(text) if part[1]}

    assert [english for _context, english, text in entries() if fields(english) != fields(text)] == []


def test_sentences_have_french_typography():
    slip = re.compile(r"[“”']|« | »| [:;!?](?: |$)|\w[;!?](?: |$)|\w: ")
    assert [text for context, _english, text in entries() if not context and slip.search(text)] == []


def test_the_compiled_catalogs_are_current():
    for package, catalog in french().items():
        assert compiled_path(package / "locale", "fr").is_file()
        written = {f"{context}\x04{english}".lstrip("\x04"): text for (context, english), text in catalog.items()}
        assert read_catalog(package / "locale", "fr") == written, "run scripts/catalogs.py"


def test_a_broken_catalog_leaves_its_game_in_english(tmp_path):
    (tmp_path / "fr.po").write_text('msgid "a"\nmsgtsr "b"', encoding="utf-8")
    with pytest.warns(match="line 2"):
        assert read_catalog(tmp_path, "fr") == {}


def test_a_plug_in_needs_no_compiled_catalog(tmp_path):
    edited = tmp_path / "fr.po"
    edited.write_bytes(
        b'#, fuzzy\r\nmsgid "a"\r\nmsgstr "b"\r\n\r\nmsgid "c"\r\nmsgstr ""\r\n\r\n#~ msgid "d"\r\n#~ msgstr "e"\r\n\r\n'
        b'#. note\r\nmsgctxt "term"\r\nmsgid ""\r\n"f "\r\n"g"\r\nmsgstr "\\"h\\"\\n\\\\n"'
    )
    assert read_catalog(tmp_path, "fr") == {"term\x04f g": '"h"\n\\n'}


@pytest.mark.parametrize("game", catalogs.GAMES)
@pytest.mark.long(but=["generic"])
def test_random_fights_are_wholly_french(game, monkeypatch):
    unknown, rivals = set(), set()
    monkeypatch.setattr(languages, "_untranslated", lambda english: unknown.add(english) or english)
    rng = Random(game)
    drawn = [read_encounter(drawn_from_bestiary(game, rng)) for _fight in range(FIGHTS)]
    language.set("fr")
    for encounter in [*map(load_encounter, shipped_for(game)), *drawn]:
        table = start(encounter, rng.randrange(1000), rng.choice(("auto", "ask")))
        monkey, commands = Monkey(table, rng), commands_for(table, GM)
        for _line in range(40):
            # Refusals look up the monkey's nonsense, so it plays in English.
            with speaking("en"):
                monkey.step()
            view = table.view()
            assert all([*prompt_lines(view), *map(card_line, view.cards)])
            choice, options = (view.prompt.choice, view.prompt.options) if view.prompt else (None, [])
            rivals.add(frozenset([*commands, *(option.verb for option in [*options, *view.offers]), "all", "act"]))
            for option in options[:1] + options[-3:] if choice else ():
                twists = choice.twists(option.weapon)
                rivals.add(frozenset(["with", *(twist.word for twist in twists)]))
                rivals.update(frozenset(twist.values) for twist in twists)
                assert choice.preview(view.in_words(option.command)) == choice.preview(option.command)
        with speaking("en"):
            monkey.finish()
        assert state(table)["log"]
        unknown.difference_update(table.fight.fighters)
        assert all(usage_in_words(command.usage, game) for command in commands.values())
    for word in frozenset().union(*rivals):
        languages.term(word, game)
    missing = sorted(word for word in unknown - {"red", "blue"} if re.search("[A-Za-z]{2}", word))
    assert not missing, "; ".join(missing)

    spellings = {spelling for context, _english, text in entries() if context for spelling in text.split("|")}
    for words in rivals:
        known = {fold(word) for word in words}
        for spelling in spellings:
            meanings = known & {fold(spelling), *map(fold, originals(spelling, game))}
            assert len(meanings) < 2, f"“{spelling}” stands for {meanings}"


def test_a_word_has_one_translation_whichever_games_are_loaded():
    translations = defaultdict(set)
    for context, english, text in entries():
        translations[context, english].add(text)
    assert [key for key, texts in translations.items() if len(texts) > 1] == []


def test_french_commands_play_the_fight_that_english_ones_do():
    in_french, in_english, mixed = (table_from(DUEL, dice="ask") for _table in range(3))
    for french_line, english_line in LINES:
        expected = codes(play(in_english, english_line))
        with speaking("fr"):
            assert codes(play(in_french, french_line)) == expected, french_line
            assert codes(play(mixed, english_line)) == expected, english_line
        if french_line.startswith("dégâts"):
            assert in_french.fight.fighters["bob"].damage == 4 + 3
    assert combatant(in_french, "hull-gnawer-2")["status"] == "dead"
    assert state(in_french)["winner"]
    with speaking("fr"):
        assert "Ana touche Bob (hache)" in state(in_english)["log"]
    assert "Ana hits Bob with axe" in state(in_french)["log"]


WARREN = """
system = "5e"
combatant = [
  { name = "Ana", player = "ana", pin = 1 },
  { template = "Kobold", side = "foes", count = 2, pin = 9 },
  { template = "Goblin", side = "foes", pin = 8 },
  { name = "Hydra", side = "foes", pin = 7, texts = [{ name = "Multiattack", text = "A bite a head.", when = "turn" }] },
]
"""


def test_a_reminder_is_saved_in_no_language_and_read_in_the_readers():
    with speaking("fr"):
        table = table_from(WARREN)
        in_french = "\n".join(play(table, "pass", "pass", "pass")["log"])
    in_english = "\n".join(state(table)["log"])
    assert verify(table.history) is None
    for english in ("sunlight", "Disadvantage on attacks", "nimble escape", "A bite a head. For one more attack"):
        assert english in in_english
        assert english not in in_french
    assert "bis hydra" in in_french


@pytest.mark.parametrize(("name", "leader"), [("gobelin", "goblin"), ("goblin", "goblin"), ("kobold", "kobold-2")])
def test_a_newcomer_acts_with_someone_named_in_french(name, leader):
    with speaking("fr"):
        table = table_from(WARREN)
        play(table, f'ajouter Rex "agit avec" {name}')
    assert table.fight.fighters["rex"].acts_with == leader


@pytest.mark.parametrize(("first", "second"), [("fr", "en"), ("en", "fr")])
def test_a_save_resumes_verifies_and_replays_in_the_other_language(first, second, tmp_path, capsys):
    path = tmp_path / "duel.fracas"
    with speaking(first):
        table = table_from(DUEL, dice="ask", save=path)
        left = codes(play(table, *(pair[first == "en"] for pair in LINES[:-1])))
        table.close()
    with speaking(second):
        table = open_table(path)
        assert (codes(state(table)), table.notices) == (left, [])
        assert play(table, "auto all")["winner"]
        table.close()
    for option, french_text, english_text in (
        ("--verify", "Vérifié", "Verified"),
        ("--plain", "Ana touche", "Ana hits"),
    ):
        with pytest.raises(SystemExit) as ended:
            main(["replay", str(path), option, "--lang", second])
        printed = capsys.readouterr().out
        assert not ended.value.code
        assert (french_text if second == "fr" else english_text) in printed
    if second == "en":
        assert "attack bob with axe" in printed
        assert "ajouter" not in printed


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("effect Bob X takes 1d6 fire for 3 rounds", "effet bob X subit 1d6 feu pendant 3 tours"),
        ("effect Bob X defence +1 until end of hull-gnawer-2", "effet bob X défense +1 jusqu’à la fin du tour de ronge-coque-2"),
        ("effect Bob X regains 2 at end until start of ana", "effet bob X récupère 2 en fin de tour jusqu’au début du tour de ana"),
        ("effect Bob X cannot act until passes strength", "effet bob X ne peut pas agir jusqu’à réussir vigueur"),
        ("effect Bob takes cover until hurt", "effet bob takes cover jusqu’à blessure"),
        ("place Bob Gantry", "placer bob portique"),
        ("damage in:airlock 2", "dégâts ana,bob,ronge-coque-1,ronge-coque-2 2"),
    ],
)  # fmt: skip
def test_a_past_line_is_shown_in_french_that_plays_the_same(english, expected):
    first, second = (table_from(DUEL + 'zone = [{ name = "Airlock", next_to = ["Gantry"] }]') for _table in range(2))
    played = play(first, english)
    with speaking("fr"):
        assert first.submit("annuler").endswith(expected)
        second.submit(expected)
    assert state(second)["combatants"] == played["combatants"]


def test_a_sheet_from_the_bestiary_is_french_throughout():
    table = table_from('system = "mahamoth"\ncombatant = [{ template = "Slag spitter" }]')
    with speaking("fr"):
        told = "; ".join(map(str, facts(table.fight.system, table.fight.fighters["slag-spitter"].sheet)))
    assert "inflige Brûlure subit 1 feu pendant 2 tours" in told
    assert not re.search("fire|breath", told)


def test_the_log_has_no_english_type_or_weapon():
    language.set("fr")
    log = "\n".join(play(start(load_encounter("goblin-toll"), 2, "auto"), "auto all")["log"])
    assert "perforant" in log
    assert not re.search("piercing|slashing|bite", log)


def test_a_what_if_takes_a_translated_name():
    changed = with_setting(load_encounter("customs-shed"), "Contrebandier.nombre", "7")
    assert sum(fighter.group == "Smuggler" for fighter in changed.fighters) == 7


def test_a_refusal_suggests_french_words():
    table = table_from(DUEL)
    language.set("fr")
    with pytest.raises(Refused, match="annuler"):
        table.submit("anuler")
    with pytest.raises(Refused, match="ana, bob, ronge-coque-1"):
        table.submit("tuer xyz")
    with pytest.raises(Refused, match="Aucun coup à parer"):
        table.submit("parer")
    with pytest.raises(Refused, match="Ronge-coque 1 est déjà debout"):
        table.submit("ranimer ronge-coque 1")
    assert "soigner NOM[,NOM] DÉS" in table.submit("aide")


def test_the_bestiarys_side_is_the_one_that_a_french_file_names():
    table = table_from('system = "generic"\ncombatant = [{ template = "Pell" }, { nom = "Zoé", camp = "héros" }, { template = "Poacher" }]')  # fmt: skip
    assert combatant(table, "zoe")["side"] == combatant(table, "pell")["side"]


def fracas(*arguments, **environment):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("LC_", "LANG"))}
    command = [sys.executable, "-m", "fracas", *arguments]
    done = subprocess.run(command, env=inherited | environment, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("flag", "setting", "locale", "expected"),
    [
        ("fr", "en", "en_GB.UTF-8", "Commandes"),
        ("", "fr", "en_GB.UTF-8", "Commandes"),
        ("", "", "fr_BE.UTF-8", "Commandes"),
        ("", "en", "fr_FR.UTF-8", "Commands"),
        ("en", "fr", "fr_FR.UTF-8", "Commands"),
    ],
)
def test_the_flag_then_the_setting_then_the_locale_chooses(flag, setting, locale, expected):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "settings.toml").write_text(f'language = "{setting}"' if setting else "", encoding="utf-8")
    assert expected in fracas("--help", *(["--lang", flag] if flag else []), LANG=locale)[1]


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        ("play --help", 0, "FICHIER"),
        ("play", 2, "il manque l’argument FICHIER"),
        ("check nowhere.toml", 2, "Ce fichier n’existe pas"),
        ("plya", 2, "n’existe pas"),
        ("play x --sed", 2, "inconnue"),
        ("play x --dice y", 2, "'y' n’est pas parmi 'auto'"),
        ("play x --seed y", 2, "'y' n’est pas un nombre entier"),
        ("simulate x -n 1.5", 2, "'1.5' n’est pas un nombre entier"),
        ("simulate x --jobs 0", 2, "il faut au moins 1, et non 0"),
        ("host x --port 70000", 2, "il faut un nombre de 0 à 65535, et non 70000"),
    ],
)
def test_the_command_line_speaks_french(arguments, status, expected):
    code, printed = fracas("--lang", "fr", *arguments.split())
    assert (code, expected in printed) == (status, True), printed
    assert not re.search(r"\b(Error|Try|Show|required|default|not|Possible)\b", printed)


def test_english_reads_no_catalog_for_a_file_of_known_words(tmp_path):
    duel = tmp_path / "duel.toml"
    duel.write_text(DUEL.replace('template = "Hull gnawer"', 'name = "Cy"'), encoding="utf-8")
    script = (
        "import json, sys; read = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and str(args[0]).endswith(('.po', '.mo')) and read.append(str(args[0])))\n"
        "from tui.cli import main\n"
        "try: main(['play', sys.argv[1], '--no-save', '--plain'])\n"
        "finally: print(json.dumps(read))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, duel], input=b"\n\nauto all\n", capture_output=True, check=True
    )
    assert json.loads(done.stdout.splitlines()[-1]) == []

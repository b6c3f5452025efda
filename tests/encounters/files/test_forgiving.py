"""A file as people really save it gives the same fight as a clean one."""

import os
import re
import tomllib
import unicodedata
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from encounters.combatants import combatant_kinds
from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter, read_encounter
from encounters.files.source import TOP_KEYS
from encounters.files.summaries import summary_of
from encounters.files.syntax import parse
from encounters.files.templates import bestiary
from encounters.views.describing import as_data
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.wording.spelling import in_french, recognise
from systems.registry import load_system, system_names
from tests.texts import any_text

SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.toml"))
ORACLES = os.environ.get("FRACAS_ORACLES")
EXAMPLES = sorted(Path(ORACLES).resolve().with_name("examples").glob("*.toml")) if ORACLES else []
KEY = re.compile(r"(?:(?<=^)|(?<=\{ )|(?<=, ))\w+(?= = )|(?<=^\[)[a-z]+|(?<=^\[\[)[a-z]+", re.MULTILINE)
OWN_TEXT = re.compile(r"(title|name|side|player|alias|notes|surprised) = $")


def keys(change):
    return lambda text, game: KEY.sub(lambda key: change(key[0]), text)


def words(text, change):
    """Change the quoted words that the game knows, and leave the author's own."""
    return re.sub(
        r'"([^"\n]*)"',
        lambda found: found[0] if OWN_TEXT.search(text[: found.start()]) else f'"{change(found[1])}"',
        text,
    )


def french(text, game):
    text = words(text, lambda word: in_french(word, game)).replace("= true", "= vrai")
    return KEY.sub(lambda key: key[0] if key[0].startswith("initiative_") else french_key(key, game), text)


def french_key(key, game):
    # Careers are free names, which stay as they are written.
    line = key.string[key.string.rfind("\n", 0, key.start()) + 1 : key.start()]
    return key[0] if line.startswith("careers") else in_french(key[0], game)


REWRITINGS = {
    "upper-case keys": keys(str.upper),
    "title-case keys": keys(str.title),
    "quoted keys with spaces": keys(lambda key: '"' + key.replace("_", " ") + '"'),
    "bare keys with spaces": keys(lambda key: key.replace("_", " ")),
    "hyphens": keys(lambda key: key.replace("_", "-")),
    "American": keys(
        lambda key: key.replace("armour", "armor").replace("defence", "defense").replace("iality", "ialty")
    ),
    "upper-case words": lambda text, game: words(text, str.upper),
    "numbers in quotes": lambda text, game: re.sub(r"= (\d+)", r'= "\1"', text),
    "True": lambda text, game: text.replace("= true", "= True"),
    "yes in quotes": lambda text, game: text.replace("= true", '= "yes"'),
    "one item for a list": lambda text, game: re.sub(r'\[("[^"]*"|\{[^{}]*\})\]', r"\1", text),
    "plural header": lambda text, game: text.replace("[[combatant]]", "[[combatants]]"),
    "single brackets": lambda text, game: text.replace("[[combatant]]", "[combatant]"),
    "double brackets": lambda text, game: text.replace("[scene]", "[[scene]]"),
    "no-break spaces": lambda text, game: text.replace(" = ", "\u00a0=\u00a0"),
    "braces over lines": lambda text, game: text.replace("{ ", "{\n").replace(" }", ",\n}"),
    "Markdown fence": lambda text, game: f"```toml\n{text}```",
    "no-break spaces in text": lambda text, game: words(text, lambda word: word.replace(" ", "\u00a0")),
    "French": french,
    "decomposed French": lambda text, game: unicodedata.normalize("NFD", french(text, game)),
}
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 LE, no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE, no BOM": lambda text: text.encode("utf-16-be"),
    "two encodings": lambda text: b"\n".join(
        line.encode("cp1252" if index % 2 else "utf-8") for index, line in enumerate(text.split("\n"))
    ),
}


def loaded(folder, data):
    (folder / "fight.toml").write_bytes(data)
    return as_data(load_encounter(folder / "fight.toml"))


@pytest.mark.parametrize("path", SAMPLES + EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_form_gives_the_same_fight(path, tmp_path):
    text = path.read_text(encoding="utf-8")
    clean = as_data(read_encounter(tomllib.loads(text)))
    for form, rewrite in REWRITINGS.items():
        assert loaded(tmp_path, rewrite(text, path.stem).encode()) == clean, form
    for form, save in SAVINGS.items():
        assert loaded(tmp_path, save(french(text, path.stem))) == clean, form


def test_a_french_file_reads_as_its_author_meant(tmp_path):
    text = """système = "Mahamoth"
[[combattant]]
nom = "Écorcheur"
agilité = 2
Vigueur = −1
points d’héroïsme = "4"
caché = oui
armes = "hache"
"""
    data = loaded(tmp_path, text.encode("cp1252", "ignore").replace(b"= 1", b"= -1"))
    [fighter] = data["combatants"]
    sheet = fighter["sheet"]
    assert (data["title"], fighter["id"], fighter["hidden"]) == ("fight", "ecorcheur", True)
    assert (sheet["agility"], sheet["strength"], sheet["hero_points"]) == (2, -1, 4)
    assert [(weapon["name"], weapon["damage"]) for weapon in sheet["weapons"]] == [("axe", "1d6")]
    assert loaded(tmp_path, text.encode()) == data


def vocabularies(kind, rules):
    """Each set of words from which a file picks one."""
    if isinstance(kind, kinds.ListOf):
        yield from vocabularies(kind.item, rules)
    elif isinstance(kind, kinds.Word):
        yield list(kinds.choices_in(kind.choices, rules))
    elif isinstance(kind, kinds.Scores):
        yield list(kind.usual)
    elif isinstance(kind, kinds.Record):
        yield list(kinds_of(kind.record))
        yield list(getattr(rules, kind.catalogue, ()))
        for inner in kinds_of(kind.record).values():
            yield from vocabularies(inner, rules)


@pytest.mark.parametrize("game", system_names())
def test_no_french_word_is_taken_for_another(game):
    system = load_system(game)
    rules = system.rulebook.read({}, (), Reading(game))
    tables = (combatant_kinds(system), kinds_of(system.scene))
    inner = [known for table in tables for kind in table.values() for known in vocabularies(kind, rules)]
    for known in (TOP_KEYS, *tables, *inner):
        assert [recognise(in_french(word, game), known, game) for word in known] == list(known)


@pytest.mark.parametrize("name", shipped_encounters())
def test_a_shipped_encounter_loads_by_name(name):
    encounter, summary = load_encounter(name), summary_of(shipped_encounters()[name])
    assert len({fighter.side for fighter in encounter.fighters}) > 1
    assert (summary.title, summary.system) == (encounter.title, encounter.system.name)


@pytest.mark.parametrize("game", system_names())
def test_every_bestiary_entry_makes_a_fighter(game):
    names = list(bestiary(load_system(game)))
    encounter = read_encounter({"system": game, "combatant": [{"template": name.upper()} for name in names]})
    assert [fighter.name for fighter in encounter.fighters] == names
    assert len(names) >= 14


VALUES = st.recursive(
    any_text(8) | st.integers() | st.booleans() | st.floats(allow_nan=False) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text(4), inner, max_size=3),
    max_leaves=10,
)


@given(st.dictionaries(any_text(4), VALUES, max_size=4), st.booleans())
@pytest.mark.long
def test_valid_toml_reads_as_in_tomllib(document, multiline):
    text = tomli_w.dumps(document, multiline_strings=multiline)
    parsed = parse(text)
    assert (parsed.document, parsed.errors) == (tomllib.loads(text), [])


@pytest.mark.parametrize(
    "text",
    [
        "a = [\n[1],\n[true]\n]",
        "a = [\n[true]\n]",
        'a = """x""""\nb = \'\'\'\n"y\\\'\'\'',
        "a.b = 1\na.c = 0x1f\n[d.e]\nf = 1_000\n[d]\ng = 1979-05-27 07:32:00",
        "[[a]]\n[[a.b]]\nc = 1\n[a.d]\n[[a]]\n[[a.b]]",
        "a = [ # one\n  1 # two\n  , 2, ] # three",
    ],
)
def test_rare_toml_reads_as_in_tomllib(text):
    assert parse(text)[::2] == (tomllib.loads(text), [])

"""Editing changes what was asked, and nothing else in the user's file."""

import os

import pytest

from encounters.files.editing import EditedEncounter, unsaved_drafts
from encounters.files.library import shipped_encounters
from encounters.files.rewriting import rewritten
from encounters.files.source import Source
from encounters.files.writing import free_name
from systems.core.errors import Refused

FILE = 'system = "generic"\n\n[[combatant]]\nname = "Ana"  # ours\n'


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("agilité  =  2  # vif\n", "d['agilité'] = 3", "agilité  =  3  # vif\n"),
        ("[[c]]\na = 1\n\n# next\n[[c]]\n", "d['c'][0]['b'] = 2", "[[c]]\na = 1\nb = 2\n\n# next\n[[c]]\n"),
        ("[[c]]\na = 1\n[c.s]\nx = 1\n\n# next\n[[c]]\na = 2\n", "del d['c'][0]", "\n# next\n[[c]]\na = 2\n"),
        ("[[C]]\na = 1", "d['C'].append({'a': 2})", "[[C]]\na = 1\n\n[[C]]\na = 2\n"),
        ("[[c]]\n[[c.w]]\na = 1\n[[c]]\n", "d['c'][0]['w'].append({})", "[[c]]\n[[c.w]]\na = 1\n\n[[c.w]]\n[[c]]\n"),
        ("[[w]]\na = 1\n", "d['w'].append('axe')", 'w = [{ a = 1 }, "axe"]\n'),
        ("a = 1\n\n# cast\n[[c]]\n", "d['s'] = {'x': 1}", "a = 1\n\n[s]\nx = 1\n\n# cast\n[[c]]\n"),
        ("[c]\ns.x = 1\n", "d['c']['s']['y'] = 2", "[c]\ns.x = 1\ns.y = 2\n"),
        ("s = { x = 1, y = 2 }\n", "del d['s']['y']", "s = { x = 1 }\n"),
        ("s = { x = 1, y = 2 }\n", "del d['s']['x']", "s = { y = 2 }\n"),
        ("s = {}\n", "d['s']['é'] = True", 's = { "é" = true }\n'),
        ("w = [\n  'a'  # one\n]\n", "d['w'].append('b')", "w = [\n  'a',  # one\n  \"b\",\n]\n"),
        ("w = [\n  'a',  # one\n  'b',  # two\n]\n", "del d['w'][0]", "w = [\n  'b',  # two\n]\n"),
        ("t = 1\n", "d['t'] = 'a \"b\" \\\\ [c]'", 't = "a \\"b\\" \\\\ [c]"\n'),
    ],
)
def test_a_change_touches_only_its_own_text(before, change, after):
    wanted = Source.of_text(before).document
    exec(change, {"d": wanted})
    assert rewritten(Source.of_text(before), wanted).text == after


def test_the_last_template_can_be_taken_out_of_its_table():
    wanted = {"title": "T", "template": {}}
    assert rewritten(Source.of_text('title = "T"\n[template.Rat]\nhealth = 1\n'), wanted).document == wanted


def retitle(draft, title="New"):
    with draft.changing() as document:
        document["title"] = title


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fight.toml").write_bytes(FILE.replace("\n", "\r\n").encode())
    return tmp_path / "fight.toml"


def test_saving_keeps_line_ends_and_leaves_no_other_file(path):
    draft = EditedEncounter.open(path)
    retitle(draft)
    draft.save(path)
    assert path.read_bytes() == FILE.replace('"\n\n', '"\ntitle = "New"\n\n').replace("\n", "\r\n").encode()
    assert list(path.parent.iterdir()) == [path]
    assert not draft.unsaved


def test_a_failed_save_leaves_the_file_whole(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    draft, before = EditedEncounter.open(path), path.read_bytes()
    retitle(draft)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refused, match="No space left"):
        draft.save(path)
    assert (path.read_bytes(), list(path.parent.iterdir()), draft.unsaved) == (before, [path], True)


def test_a_change_that_breaks_the_encounter_is_not_made(path):
    draft = EditedEncounter.open(path)
    with pytest.raises(Refused, match="too long"):
        retitle(draft, "x" * 500)
    assert draft.text == FILE


def test_a_change_by_another_program_is_noticed(path):
    draft = EditedEncounter.open(path)
    assert not draft.would_replace(path)
    path.write_text(FILE + "# theirs", encoding="utf-8")
    assert draft.would_replace(path)


def test_unsaved_work_outlives_the_program(path):
    retitle(EditedEncounter.open(path))
    retitle(EditedEncounter.new("generic"), "Nameless")
    assert 'title = "New"' in EditedEncounter.open(path).left_unsaved()
    [spare] = unsaved_drafts()
    draft = EditedEncounter.recover(spare)
    draft.save(path.with_name("other.toml"))
    assert (draft.encounter.title, unsaved_drafts()) == ("Nameless", [])


def test_a_shipped_encounter_is_edited_as_a_copy():
    assert EditedEncounter.open(next(iter(shipped_encounters()))).path is None


def test_a_title_makes_a_safe_and_free_file_name(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    names = [str(free_name(title)) for title in ("../Été: 1/2", "CON", "???", "Fight")]
    assert names == ["ete-1-2.toml", "encounter-con.toml", "encounter.toml", "fight-2.toml"]

"""The same seed and lines give the same fight as when it was recorded. See scripts/recorded_fights.py."""

from pathlib import Path

import pytest

from scripts.recorded_fights import differences

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.jsonl"))


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_recorded_fight_plays_alike(path):
    assert "\n".join(differences(path)) == ""


def test_other_dice_are_noticed(tmp_path):
    forged = tmp_path / "forged.jsonl"
    forged.write_text(RECORDED[0].read_text(encoding="utf-8").replace('"seed":0', '"seed":2', 1), encoding="utf-8")
    assert "recorded:" in "".join(differences(forged))

import pytest

from systems.core.play.words import Words, quote
from systems.core.wording.language import _, language


@pytest.mark.parametrize("path", [r"C:\Games\ford.toml", r"\\attic\My games\ford.toml", "C:\\Games\\"])
def test_a_windows_path_keeps_its_backslashes(path):
    for typed in (path, f'"{path}"', quote(path)):
        assert Words(typed, {}).rest() == path


@pytest.mark.parametrize(("code", "count", "word"), [("en", 0, "b"), ("en", 1, "a"), ("fr", 0, "a"), ("fr", 2, "b")])
def test_a_word_agrees_with_its_number(code, count, word):
    token = language.set(code)
    try:
        assert _("{n} {n:a|b} {text}", n=count, text="{n:x|y}") == f"{count} {word} {{n:x|y}}"
    finally:
        language.reset(token)

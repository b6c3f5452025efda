"""Say what went wrong with a line's quotes, and how it was probably meant."""

import re

from systems.core.wording.language import _

_LONGEST_SHOWN = 100
_SOUND = re.compile(r'"""|\'\'\'|"(?:[^"\\]|\\.)*+"|(?<!\w)\'[^\']*+\'|#.*')
_CURLY = re.compile(r"[“„«]\s?|\s?[”»]|(?<!\w)[‘’]|[‘’](?!\w)")
_ONE_TEXT = re.compile(r'([^="]++=)\s*+"?([^"\[{]*+)"?')


def quoting_slip(line: str) -> str | None:
    line = line[:2000].strip()
    unsound = _SOUND.sub("", line)
    if _CURLY.search(unsound):
        fixed = _CURLY.sub('"', line)
        if len(fixed) > _LONGEST_SHOWN:
            return _('These quotes are curly, as a word processor makes them. Use straight ones: ".')
        return _("These quotes are curly, as a word processor makes them. Write: {line}", line=fixed)
    if '"' not in unsound or '"""' in line:
        return None
    if (text := _ONE_TEXT.fullmatch(line)) and len(line) <= _LONGEST_SHOWN:
        return _("A quote is missing. Write: {line}", line=f'{text[1]} "{text[2]}"')
    return _('A quote is missing. Each text needs a " at both ends.')


def unquoted(written: str) -> str:
    if not written:
        return _("A value is missing here.")
    if "=" in written:
        return _("Two keys have run together. Give each its own line, or inside braces, put a comma between them.")
    return _("Text and dice need quotes. Write: {line}", line=f'"{written}"')

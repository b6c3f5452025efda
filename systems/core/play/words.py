"""Read one line of the command language, word by word."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Generic, NamedTuple

from systems.core.errors import Ambiguous, Illegal, Malformed, Unfinished
from systems.core.ground.zones import Ground
from systems.core.state.fight_state import F_co
from systems.core.state.fighter import DOWN, UP, Fighter
from systems.core.wording.language import COMMAND_WORDS, _, language, term
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, listed, printable, slug

LONGEST_LINE = 2000
_TOKEN = re.compile(
    # Backslashes escape only where all of them do, so that a Windows path keeps its own.
    r""""(?P<double>(?:[^"\\]|\\["\\])*)"|"(?P<verbatim>[^"]*)"|"""
    r"""'(?P<single>[^']*)'(?=[\s,]|$)|[“«]\s*(?P<curly>[^”»]*?)\s*[”»]|(?P<bare>,|[^\s,]+)"""
)
_IN_QUOTES = re.compile(r"""("(?:[^"\\]|\\.)*"|[“«][^”»]*[”»]|(?<!\S)'[^']*'(?![^\s,]))""")
_NUMBER = re.compile(r"[+−-]?[0-9]{1,6}")


class Token(NamedTuple):
    text: str
    start: int
    quoted: bool


def quote(text: str, always: bool = False) -> str:
    """The text as one word of a line."""
    if not always and re.fullmatch(r"""[^\s,"'“«\\][^\s,"\\]*""", text) and not text.endswith("*"):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _tokens(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        form = found.lastgroup or "bare"
        text = re.sub(r"\\(.)", r"\1", found[form]) if form == "double" else found[form]
        tokens.append(Token(text, found.start(), form != "bare"))
    return tokens


class Words(Generic[F_co]):
    """A cursor over a line.

    `names` holds the fighters that the sender can name, under the ids that the sender knows, so no message from here
    can give a secret away. What is read is also rewritten into `canonical`: English keywords and true ids.
    """

    def __init__(
        self,
        line: str,
        names: Mapping[str, F_co],
        context: str = COMMAND_WORDS,
        player: str | None = None,
        *,
        exact: bool = False,
        any_language: bool = False,
    ):
        self.line = printable(line)
        self.names = names
        self.context = context
        #: The sender, unless it is the GM.
        self.player = player
        #: The line is canonical already, and must mean the same whoever reads it, in any language.
        self.exact = exact
        #: The map that `in:ZONE` speaks of.
        self.ground: Ground | None = None
        #: It comes from a file, which may be in French whatever its reader's language.
        self._any_language = any_language
        self._tokens = _tokens(self.line)
        self._read: list[str] = []

    @property
    def canonical(self) -> str:
        spaced = (
            word if not index or "," in (word, self._read[index - 1]) else f" {word}"
            for index, word in enumerate(self._read)
        )
        return "".join(spaced)

    def __len__(self) -> int:
        return len(self._tokens)

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[ahead].text if ahead < len(self._tokens) else ""

    #: As released games know it.
    peek_at = peek

    @property
    def quoted(self) -> bool:
        """Whether the next word is in quotes."""
        return bool(self._tokens) and self._tokens[0].quoted

    def _consume(self, count: int, canonical: str) -> None:
        del self._tokens[:count]
        self._read.append(canonical)

    def respell(self, changes: Mapping[str, str]) -> None:
        """Put what is left of the line in its usual spelling, by pattern and replacement. Quotes keep theirs."""
        if not self._tokens:
            return
        start = self._tokens[0].start
        pieces = _IN_QUOTES.split(self.line[start:])
        for pattern, usual in changes.items():
            pieces[::2] = [re.sub(pattern, usual, piece, flags=re.IGNORECASE) for piece in pieces[::2]]
        rest = "".join(pieces)
        self.line = self.line[:start] + rest
        self._tokens = [token._replace(start=start + token.start) for token in _tokens(rest)]

    def _run(self, count: int) -> str:
        return " ".join(token.text for token in self._tokens[:count])

    def _longest_run(self, leave: int = 0) -> int:
        """How many words may together be one name or keyword. What is quoted stands alone."""
        bare = next((index for index, token in enumerate(self._tokens[:8]) if token.quoted), 8)
        return min(len(self), max(1, min(bare, len(self) - leave)))

    def _find(self, known: Collection[str]) -> tuple[str, int] | None:
        """The longest run of words that spells one of `known`."""
        translated = self._any_language or (language.get() != "en" and not self.exact)
        for count in range(self._longest_run(), 0, -1):
            if word := recognise(self._run(count), known, self.context, translated=translated):
                return word, count
        return None

    def sees(self, *known: str) -> str | None:
        """Which of these keywords comes next, without reading it."""
        found = self._find(known)
        return found[0] if found else None

    def accept(self, *known: str) -> str | None:
        """Read one of these keywords if it comes next."""
        found = self._find(known)
        if found:
            self._consume(found[1], quote(found[0]))
        return found[0] if found else None

    def choice(self, known: Collection[str]) -> str:
        """Read one of `known`, or a unique prefix of one."""
        if word := self.accept(*known):
            return word
        typed = fold(self.peek())
        if not typed:
            raise Malformed(_("Something is missing. Choose from: {words}.", words=listed(known)))
        starting = [
            word for word in known if any(fold(form).startswith(typed) for form in (word, term(word, self.context)))
        ]
        if len(starting) > 1:
            raise Ambiguous(_("“{word}” could be {candidates}.", word=self.peek(), candidates=listed(starting)))
        if not starting:
            raise Illegal(
                _("“{word}” does not fit here. {hint}", word=self.peek(), hint=hint(self.peek(), known, self.context))
            )
        self._consume(1, quote(starting[0]))
        return starting[0]

    def sees_number(self, ahead: int = 0) -> bool:
        return bool(_NUMBER.fullmatch(self.peek(ahead)))

    def number(self, low: int = -9999, high: int = 9999) -> int:
        if not self.sees_number():
            raise Malformed(
                _("Expected a whole number, not “{word}”.", word=self.peek()) if self else _("A number is missing.")
            )
        value = int(self.peek().replace("−", "-"))
        if not low <= value <= high:
            raise Illegal(_("Give a number from {low} to {high}.", low=low, high=high))
        self._consume(1, f"{value:+}" if self.peek()[0] in "+-−" else str(value))
        return value

    def modifier(self) -> int | None:
        """Read `+2` or `-2` if that comes next."""
        return self.number(-999, 999) if self.sees_number() and self.peek()[0] in "+-−" else None

    def word(self) -> str:
        text = self.peek()
        if not text:
            raise Unfinished(_("A word is missing at the end of the line."))
        # Quotes can say that a word is meant to the letter, so they are kept.
        self._consume(1, quote(text, always=self.quoted))
        return text

    def rest(self) -> str:
        """All that is left, as it was typed."""
        if not self._tokens:
            return ""
        first = self._tokens[0]
        text = first.text if len(self) == 1 and first.quoted else self.line[first.start :].strip()
        self._consume(len(self), quote(text))
        return text

    def end(self) -> None:
        if self._tokens:
            raise Malformed(_("“{words}” was not understood.", words=self._run(6)))

    def spoken(self, ids: Iterable[str]) -> list[str]:
        """Fighters' ids as the sender would type them."""
        return list(ids)

    def _nobody(self) -> Illegal:
        advice = hint(self.peek(), self.spoken(self.names))
        return Illegal(_("Nobody here is called “{name}”. {hint}", name=self.peek(), hint=advice))

    def fighter(self, leave: int = 0) -> F_co:
        """Read a name, or a unique prefix of one. `leave` is how many words must follow, as in `damage NAME 2`."""
        if not self.peek():
            raise Malformed(_("A name is missing."))
        for count in range(1 if self.exact and self.peek() in self.names else self._longest_run(leave), 0, -1):
            if matches := self._named(self._run(count), prefix=count == 1):
                break
        else:
            raise self._nobody()
        if len(matches) > 1:
            raise Ambiguous(
                _("“{word}” could be {candidates}.", word=self.peek(), candidates=listed(self.spoken(matches)))
            )
        fighter = self.names[matches[0]]
        self._consume(count, quote(fighter.id))
        return fighter

    def _named(self, text: str, prefix: bool) -> list[str]:
        if slug(text) in self.names:
            return [slug(text)]
        typed = fold(text)
        exact = [key for key in self.names if fold(key) == typed]
        if exact or not (prefix and typed):
            return exact
        starting = [key for key in self.names if fold(key).startswith(typed)]
        return [key for key in starting if self.names[key].present] or starting

    def fighters(self, leave: int = 0, foes_of: Fighter | None = None) -> list[F_co]:
        """Read names with commas between them. `brute*` is everyone whose id starts so, and `in:ZONE` everyone there.
        The GM may also name a side.

        With `foes_of`, a zone stands only for that fighter's standing foes.
        """
        found: dict[str, F_co] = {}
        while True:
            named = self._in_zone(leave, foes_of) or self._of_side() or self._one_or_starred(leave)
            found.update((fighter.id, fighter) for fighter in named)
            if self.peek() != "," or self._tokens[0].quoted:
                return list(found.values())
            self._consume(1, ",")

    def zone(self, ground: Ground, after: Collection[str] = (), leave: int = 0) -> str:
        """Read a zone's name, or a unique prefix of one, and give its id. One of the words `after` may lead."""
        self._drop_zone_mark()
        names = {zone.name: key for key, zone in ground.zones.items()}
        if len(self) > 1 and not self.sees(*names):
            self.accept(*after)
        if not self:
            raise Malformed(_("A zone is missing. Choose from: {zones}.", zones=listed(names.values())))
        for count in range(1 if self.exact else self._longest_run(leave), 0, -1):
            if name := recognise(self._run(count).strip('"'), names, self.context, translated=not self.exact):
                self._consume(count, quote(names[name]))
                return names[name]
        typed = fold(self.peek())
        forms = ((key, form) for name, key in names.items() for form in (name, term(name, self.context)))
        starting = list(dict.fromkeys(key for key, form in forms if typed and fold(form).startswith(typed)))
        if len(starting) > 1:
            raise Ambiguous(_("“{word}” could be {candidates}.", word=self.peek(), candidates=listed(starting)))
        if not starting:
            advice = hint(self.peek(), names, self.context)
            raise Illegal(_("There is no zone “{name}”. {hint}", name=self.peek()[:60], hint=advice))
        self._consume(1, quote(starting[0]))
        return starting[0]

    def sees_zone(self) -> bool:
        """Whether `in:ZONE` comes next, rather than a fighter of such a name."""
        mark, colon, _name = self.peek().partition(":")
        return bool(colon and not self.quoted and slug(self.peek()) not in self.names and recognise(mark, ("in",)))

    def _drop_zone_mark(self) -> None:
        if self.sees_zone():
            first = self._tokens[0]
            name = first.text.partition(":")[2]
            self._tokens[:1] = [first._replace(text=name)] if name else []

    def _in_zone(self, leave: int, foes_of: Fighter | None) -> list[F_co]:
        if not self.sees_zone():
            return []
        if self.ground is None:
            raise Illegal(_("“{word}” needs a map, and this fight has none.", word=self.peek()[:60]))
        zone = self.zone(self.ground, leave=leave)
        there = [f for f in self.names.values() if f.zone_at == zone and f.status in (UP, DOWN) and not f.hazard]
        there = [f for f in there if f.status == UP and f.side != foes_of.side] if foes_of else there
        if not there:
            raise Illegal(
                _("There is nobody for that in {zone}.", zone=term(self.ground.zones[zone].name, self.context))
            )
        self._read[-1] = ",".join(quote(fighter.id) for fighter in there)
        return there

    def _of_side(self) -> list[F_co]:
        """A fighter's name, or the start of one, comes first."""
        if self.player is not None or not (side := slug(self.peek())) or self.peek().endswith("*"):
            return []
        members = [f for f in self.names.values() if slug(f.side) == side and f.status in (UP, DOWN) and not f.hazard]
        if not members or self._named(self.peek(), prefix=True):
            return []
        self._consume(1, ",".join(quote(fighter.id) for fighter in members))
        return members

    def _one_or_starred(self, leave: int) -> Iterable[F_co]:
        typed = fold(self.peek())
        if not typed.endswith("*") or self._tokens[0].quoted:
            return [self.fighter(leave)]
        starting = [
            fighter for key, fighter in self.names.items() if fighter.present and fold(key).startswith(typed[:-1])
        ]
        if not starting:
            raise self._nobody()
        self._consume(1, ",".join(quote(fighter.id) for fighter in starting))
        return starting

    def own_fighter(self, leave: int = 0) -> F_co:
        """Read the name of a fighter that the sender may speak for."""
        fighter = self.fighter(leave)
        if self.player is not None and fighter.player != self.player:
            raise Illegal(_("{name} is not yours to play.", name=fighter.known_as))
        return fighter

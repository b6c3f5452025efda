"""A line's words as one viewer types them, with the names that this viewer knows."""

from collections.abc import Iterable, Mapping

from systems.core.play.words import Words, quote
from systems.core.state.fighter import Fighter
from systems.core.wording.text import fold


class LocalWords(Words):
    """Also knows fighters by their translated names, and by their aliases."""

    #: From the ids in `names` to the reader's words for them, where those differ.
    local_ids: Mapping[str, str] = {}
    #: For the GM: from those ids to the aliases that players use. A true name comes first.
    aliases: Mapping[str, str] = {}

    def spoken(self, ids: Iterable[str]) -> list[str]:
        return [self.local_ids.get(key, key) for key in ids]

    def _by_alias(self, typed: str, prefix: bool) -> list[str]:
        exact = [key for key, alias in self.aliases.items() if fold(alias) == typed]
        if exact or not (prefix and typed):
            return exact
        return [key for key, alias in self.aliases.items() if fold(alias).startswith(typed)]

    def _by_true_id(self, text: str) -> list[str]:
        """A renamed fighter keeps its id in the lines that the GM corrects."""
        return [] if self.player else [key for key, fighter in self.names.items() if fighter.id == text]

    def _starting(self, typed: str) -> list[str]:
        return [key for key, local in self.local_ids.items() if fold(local).startswith(typed)]

    def _named(self, text: str, prefix: bool) -> list[str]:
        typed = fold(text)
        exact = [key for key, local in self.local_ids.items() if fold(local) == typed]
        found = super()._named(text, False) or exact or self._by_true_id(text)
        if found or not (prefix and typed):
            return found or self._by_alias(typed, prefix=False)
        starting = list(dict.fromkeys([*super()._named(text, True), *self._starting(typed)]))
        starting = starting or self._by_alias(typed, prefix=True)
        return [key for key in starting if self.names[key].present] or starting

    def _one_or_starred(self, leave: int) -> Iterable[Fighter]:
        typed = fold(self.peek())
        if not typed.endswith("*") or self.quoted:
            return super()._one_or_starred(leave)
        local = self._starting(typed[:-1])
        if not (local or any(fold(key).startswith(typed[:-1]) for key in self.names)):
            local = [key for key, alias in self.aliases.items() if fold(alias).startswith(typed[:-1])]
        if local:
            starting = [
                fighter
                for key, fighter in self.names.items()
                if fighter.present and (key in local or fold(key).startswith(typed[:-1]))
            ]
            if starting:
                self._consume(1, ",".join(quote(fighter.id) for fighter in starting))
                return starting
        return super()._one_or_starred(leave)

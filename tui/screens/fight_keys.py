"""The fixed keys of a fight: the GM's overrides, the other screens, and leaving."""

from collections.abc import Callable
from functools import partial

from encounters.commands.dispatch import commands_for
from encounters.commands.orders import early_answer
from encounters.files.writing import free_name
from encounters.party.members import party_in
from encounters.views.cards import CardView
from encounters.views.event_words import Line
from systems.core.errors import Refused
from systems.core.play.prompts import Choice
from systems.core.play.words import quote
from systems.core.state.fighter import UP
from systems.core.wording.language import _, command_word
from tui.controls.item import Item
from tui.keymap import ALL_KEYS, PLAYER_KEYS, shown_key
from tui.screens.help import help_pages
from tui.screens.menu_items import habits, next_encounters, rulings
from tui.screens.seated import SeatedScreen
from tui.widgets.keybar import Hint

_WAITING_KEYS = {"s": "say", "m": "whisper", "a": "ask", "d": "ahead", "t": "always", "r": "roll"}
_CLOSING_KEYS = {"c": "continue", "g": "next", "k": "keep", "p": "rest", "r": "replay", "t": "story"}
_Actions = dict[str, Callable[[], object]]


class FightKeys:
    def __init__(self, screen: SeatedScreen) -> None:
        self._screen = screen

    def press(self, key: str) -> None:
        screen = self._screen
        name = "undo" if key == "ctrl+z" else "help" if key == "f1" else screen.fracas.keymap.ids.get(key)
        # Not Enter: a GM who has just struck the last blow with it may well press it again.
        if screen.view.winner and screen.sender.is_gm and key in _CLOSING_KEYS:
            self.run(_CLOSING_KEYS[key])
        elif key in (meanwhile := self._meanwhile()):
            early = early_answer(screen.table, screen.view) if meanwhile[key] == "ahead" else None
            self._command(early.beginning if early else meanwhile[key] + " ")
        elif key == "enter" and screen.sender != screen.viewer:
            screen.send("")
        elif name:
            self.run(name)

    def run(self, name: str) -> None:
        screen = self._screen
        for_everyone: _Actions = {
            "command": screen.begin_typing,
            "counter": self._counter,
            "now": self._step_in,
            "help": self._help,
            "quit": self._quit,
        }
        for_gm: _Actions = {
            "replay": self._replay,
            "undo": partial(screen.send, "undo"),
            "redo": partial(screen.send, "redo"),
            "add": partial(self._command, "add "),
            "menu": self._menu,
            "past": screen.show_past,
            "simulate": self._simulate,
            "advise": self._advise,
            "story": self._story,
            "joining": self._joining,
            "next": self._pick_next,
            "keep": self._keep,
            "one_key_dice": partial(self._switch, "one_key_dice"),
            "suggest": partial(self._switch, "suggest"),
            "rest": self._pick_rest,
        }
        if name in for_everyone:
            for_everyone[name]()
        elif not screen.sender.is_gm:
            return
        elif name in for_gm:
            for_gm[name]()
        elif command := ALL_KEYS[name].command if name in ALL_KEYS else name:
            self._command(command)

    def _command(self, command: str) -> None:
        lineup = self._screen.lineup
        # Until the GM points at a card, damage is for the one under attack, and all else for the one who is asked.
        card = lineup.card(lineup.aimed if command.startswith("damage ") and not lineup.picked else None)
        if "{name}" in command and card is None:
            return
        verb, space, rest = command.partition(" ")
        rest = rest.replace("{name}", quote(card.id) if card else "")
        if command.endswith(" "):
            self._screen.begin_typing(self._screen.view.in_words(verb + space + rest))
        else:
            self._screen.send(verb + space + rest)

    def hints(self, answering: bool) -> list[Hint]:
        screen = self._screen
        labels = {"command": _("command"), "inspect": _("card"), "log": _("log"), "quit": _("leave")}
        if screen.lineup.own:
            labels["inspect"] = _("your sheet")
        if screen.sender.is_gm:
            joining = {"joining": _("join")} if screen.host else {}
            labels = {
                "command": _("command"),
                "undo": _("undo"),
                **joining,
                "damage": _("damage"),
                "effect": _("effect"),
                "menu": _("more"),
                "quit": _("leave"),
                "add": _("add"),
                "past": _("correct"),
                **({} if screen.viewer.remote else {"simulate": _("chances"), "advise": _("advice")}),
                **labels,
            }
        timely, own = {}, self._own_cards()
        if screen.view.map and not screen.view.winner:
            timely["map"] = _("cards") if screen.map_in_place_of_cards else _("map")
        if any(card.delayed for card in own):
            timely["now"] = _("step in")
        if own and own[0].counters:
            timely["counter"] = _("counter")
        if len(timely) + bool(screen.host) > 1 and "menu" in labels:
            # These take room from the end of the bar, and the menu leads to all that is left out.
            timely["menu"] = labels["menu"]
        first, *rest = labels.items()
        labels = dict([first, *timely.items(), *rest])
        keys = screen.fracas.keymap.keys
        pairs = [
            *([("enter", _("choose"))] if answering else []),
            *((keys[name], label) for name, label in labels.items()),
        ]
        return self._as_hints([*pairs, (keys["help"], _("help"))])

    def idle_hints(self) -> list[Hint]:
        """What there is to press when nothing is asked of this viewer."""
        screen, keys = self._screen, self._screen.fracas.keymap.keys
        if screen.view.running:
            return self._as_hints([("escape", _("any key stops them"))])
        if not screen.sender.is_gm:
            labels = {key: command_word(verb) for key, verb in self._meanwhile().items()}
            if "d" in labels and (early := early_answer(screen.table, screen.view)):
                label = _("give your initiative now") if early.is_initiative else _("declare now")
                labels = {"d": label} | {key: text for key, text in labels.items() if key != "d"}
            return self._as_hints(list(labels.items()))
        if not screen.view.winner:
            return self._as_hints([("enter", _("take the default")), (keys["command"], _("command"))])
        replay = [] if screen.viewer.remote else [("t", _("story")), ("r", _("replay"))]
        ends = [
            ("g", _("next encounter")),
            ("k", _("keep party")),
            ("c", _("play on")),
            *replay,
            ("p", _("rest")),
            (keys["undo"], _("undo")),
            (keys["quit"], _("leave")),
        ]
        return self._as_hints(ends)

    def _meanwhile(self) -> dict[str, str]:
        """The keys of a player who is waiting, and the commands that they begin."""
        screen = self._screen
        if screen.sender.is_gm or screen.view.own_prompt:
            return {}
        allowed = commands_for(screen.table, screen.sender).keys() - (
            {"ahead", "always"} if screen.view.winner else set()
        )
        taken = {screen.fracas.keymap.keys[name] for name in PLAYER_KEYS}
        return {key: verb for key, verb in _WAITING_KEYS.items() if verb in allowed and key not in taken}

    def _as_hints(self, pairs: list[tuple[str, str]]) -> list[Hint]:
        return [(shown_key(key), label, partial(self._screen.press, key)) for key, label in pairs]

    def read(self, title: str, lines: list[str]) -> None:
        self._screen.show_pages({title: lambda: [(line, "plain") for line in lines]})

    def _help(self) -> None:
        screen = self._screen
        screen.show_pages(help_pages(screen.table, screen.sender, screen.fracas.keymap, screen.right_now()))

    def _menu(self) -> None:
        screen = self._screen
        prompt = screen.view.prompt
        acting = prompt.actor_name if prompt and prompt.mine and prompt.is_action else ""
        items = rulings(screen.lineup.card(), screen.fracas.keymap, screen.table.roller.mode, acting, self._may_delay())
        items += [] if screen.viewer.remote else habits(screen.fracas.settings)
        screen.show_menu(_("The GM's call"), items, self.run)

    def _switch(self, setting: str) -> None:
        screen = self._screen
        screen.fracas.change_setting(setting, not getattr(screen.fracas.settings, setting))
        screen.ask_afresh()

    def _may_delay(self) -> bool:
        prompt, asked = self._screen.view.prompt, self._screen.table.run.prompt
        return bool(prompt and prompt.mine and prompt.choice and isinstance(asked, Choice) and "delay" in asked.verbs())

    def _own_cards(self) -> list[CardView]:
        """Those that this user may act for, the selected one first."""
        screen = self._screen
        cards = screen.view.cards if screen.sender.is_gm else screen.lineup.own
        return sorted(cards, key=lambda card: card.id != screen.lineup.selected)

    def _counter(self) -> None:
        if card := next(iter(self._own_cards()), None):
            self._screen.begin_typing(self._screen.view.in_words(f"counter {quote(card.id)} "))

    def spend(self, card: CardView, counter: str) -> None:
        """A counter was clicked."""
        screen = self._screen
        screen.notices = []
        screen.send(f"counter {quote(card.id)} {quote(counter)} -1")
        screen.paint()

    def _step_in(self) -> None:
        screen, waiting = self._screen, [card for card in self._own_cards() if card.delayed]
        if len(waiting) > 1:
            screen.show_menu(
                _("Who steps in?"), [Item(card.name, f"now {quote(card.id)}") for card in waiting], screen.send
            )
        elif waiting:
            screen.send(f"now {quote(waiting[0].id)}")
        else:
            screen.notices = [Line(_("Nobody has delayed. That is “delay”, at their turn."), "notice")]

    def _pick_next(self) -> None:
        screen = self._screen
        items = next_encounters(screen.table, with_local_files=not screen.viewer.remote)
        if screen.view.winner and all(member.status != UP for member in party_in(screen.table.fight)):
            items.insert(0, Item(_("Nobody is standing: let the party rest first"), "rest "))
        screen.show_menu(_("Take the survivors to"), items, self._go_on)

    def _pick_rest(self) -> None:
        items = [
            Item(_("Short rest (an hour)"), "rest 1", "s"),
            Item(_("Long rest (a night)"), f"rest {self._screen.table.fight.rules.night_hours}", "l"),
            Item(_("So many hours…"), "rest ", "h"),
        ]
        self._screen.show_menu(_("Let the party rest"), items, self._command)

    def _go_on(self, command: str) -> None:
        before = self._screen.table.history
        self._command(command)
        if self._screen.table.history is not before:
            # Where the new save lies would push who regained what out of the log.
            self._screen.notices = []

    def _keep(self) -> None:
        """A first file is only proposed, so that the GM can name it."""
        from encounters.commands.keeping import usual_file

        screen = self._screen
        if usual_file(screen.table) or screen.viewer.remote:
            screen.send("keep")
        else:
            screen.begin_typing(f"{command_word('keep')} {free_name(_('party'))}")

    def _simulate(self) -> None:
        screen = self._screen
        if screen.viewer.is_gm and not screen.viewer.remote:
            from tui.screens.chances import SimulationScreen

            screen.app.push_screen(SimulationScreen(screen.table))

    def _advise(self) -> None:
        screen = self._screen
        if screen.viewer.is_gm:
            from tui.screens.advice import AdviceScreen

            try:
                screen.app.push_screen(AdviceScreen(screen.table, screen.send))
            except Refused as refusal:
                screen.notices = [Line("✗ " + str(refusal), "warning")]

    def _story(self) -> None:
        screen = self._screen
        if not screen.viewer.remote:
            from tui.story.screen import StoryScreen

            screen.app.push_screen(StoryScreen(screen.table.history, screen.viewer))

    def _joining(self) -> None:
        screen = self._screen
        if screen.viewer.is_gm and screen.host:
            self.read(_("How players join"), screen.host.details())
        elif screen.viewer.is_gm:
            from tui.screens.inviting import offer_to_host

            offer_to_host(screen.fracas, screen.table)

    def _replay(self) -> None:
        screen = self._screen
        if not screen.viewer.remote:
            from tui.screens.replay import ReplayScreen

            history = screen.table.history
            screen.app.push_screen(ReplayScreen(history.up_to(history.head.number), screen.viewer))

    def _quit(self) -> None:
        if not self.doubt_leaving():
            self._screen.fracas.leave()

    def doubt_leaving(self) -> bool:
        """Ask first, if leaving would cost something. False if it would not."""
        from encounters.commands.keeping import file_is_behind

        screen = self._screen
        save = screen.table.save
        saved = save is not None and not save.trouble
        if screen.viewer.remote:
            return False
        saving: list[Item[Callable[[], object]]] = []
        if screen.sender.is_gm and file_is_behind(screen.table):
            doubt, saving = (
                _("The party's file does not have this fight yet"),
                [Item(_("Keep the party"), self._keep, "k")],
            )
        elif not saved:
            doubt = _("This fight is not saved")
        elif screen.host:
            doubt = _("Leaving disconnects the players")
        else:
            return False
        saving += [] if saved else [Item(_("Save it somewhere"), partial(self._command, "save "), "s")]
        menu: list[Item[Callable[[], object]]] = [
            Item(_("Stay"), lambda: None),
            *saving,
            Item(_("Leave all the same"), screen.fracas.leave, "q"),
        ]
        screen.show_menu(doubt, menu, lambda chosen: chosen())
        return True

"""Speed on screen, measured from outside: real processes in a pseudo-terminal. Unix only.

Run from the top of the checkout: python -m benchmarks.screen [against COMMIT]
"""

import os
import select
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median

from encounters.files.own_bestiary import bestiary_folder
from encounters.opening import open_table
from tests.terminal import ENTER, FRACAS, Terminal

BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    count = 0
    def compose(self):
        yield Static("Order")
    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"Order {self.count}", layout=False)

Bare().run()
"""
KEYS = 150


def encounter(fighters: int, ticking: int = 0) -> str:
    """Every fighter has a card of its own, and nobody falls."""
    sheet = 'vitality = 999\nmelee = 2\nweapons = ["axe"]\narmour = 3\nrank = "creature"'
    burns = (f"Burn{n} takes 1d4 fire" if n % 2 else f"Balm{n} regains 1d4" for n in range(ticking))
    sheet += f"\neffects = {list(burns)}" if ticking else ""
    tables = (f'[[combatant]]\nname = "Fighter {n}"\nside = "side {n % 2}"\n{sheet}\n' for n in range(fighters))
    return 'system = "mahamoth"\n' + "".join(tables)


def prepared_save(folder: Path, fighters: int, log_lines: int, ticking: int = 0) -> Path:
    file, save = folder / f"{fighters}.toml", folder / f"{fighters}.fracas.toml"
    file.write_text(encounter(fighters, ticking), encoding="utf-8")
    table = open_table(file, seed=1, save=False)
    table.submit("auto all")
    while sum(1 for _line in table.view().log.lines()) < log_lines:
        table.play_on()
    table.submit("manual")
    table.submit(f"save {save}")
    table.close()
    return save


def drain(terminal: Terminal, quiet: float) -> tuple[bytes, float]:
    """Raw bytes until a silence, and when the last came. pyte is left out: it is slower than what is measured."""
    data, last = b"", time.perf_counter()
    while select.select([terminal.master], [], [], quiet)[0]:
        data += os.read(terminal.master, 1 << 16)
        last = time.perf_counter()
    return data, last


def wait_for_paint(terminal: Terminal, word: bytes = b"Order") -> None:
    seen = b""
    while word not in seen:
        seen += os.read(terminal.master, 1 << 16)


def first_paint(command: list[str], checkout: str | None = None) -> float:
    start = time.perf_counter()
    with Terminal(command, cwd=checkout) as terminal:
        wait_for_paint(terminal)
        return time.perf_counter() - start


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def one_key(terminal: Terminal, key: str = ENTER, quiet: float = 0.08) -> float:
    start = time.perf_counter()
    terminal.send(key)
    select.select([terminal.master], [], [], 5)
    return drain(terminal, quiet)[1] - start


def key_to_paint(command: list[str]) -> tuple[float, float]:
    """The median time from Enter to the last byte painted, and the share of a core used in five idle seconds."""
    with Terminal(command) as terminal:
        wait_for_paint(terminal)
        drain(terminal, 1.0)
        times = [one_key(terminal) for _key in range(KEYS)]
        before = cpu_seconds(terminal.process.pid)
        time.sleep(5)
        return median(times), (cpu_seconds(terminal.process.pid) - before) / 5


def builder_search(folder: Path, creatures: int) -> float:
    """The median time from a letter to the last byte painted, with so many creatures in the user's bestiary."""
    random, bestiary = Random(1), bestiary_folder("generic")
    bestiary.mkdir(parents=True, exist_ok=True)
    for _creature in range(creatures):
        name = " ".join("".join(random.choices("abcdeilmnorstu", k=6)).title() for _word in range(2))
        (bestiary / f"{name}.toml").write_text(f'[template."{name}"]\nhealth = 9\n', encoding="utf-8")
    file = folder / "empty.toml"
    file.write_text('system = "generic"\n', encoding="utf-8")
    with Terminal([*FRACAS, "edit", str(file)]) as terminal:
        wait_for_paint(terminal, b"Fighters")
        terminal.send("a")
        drain(terminal, 1.0)
        keys = "".join(word + "\x7f" * len(word) for word in ("sol", "rat", "ban", "mi", "tor"))
        return median(one_key(terminal, key, 0.15) for key in keys)


def against(commit: str, folder: Path) -> None:
    """This checkout, that commit and the bare app take turns. `python -m` runs the checkout that it stands in."""
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", commit]))) as archive:
        archive.extractall(folder / "then")
    file = folder / "ten.toml"
    file.write_text(encounter(10), encoding="utf-8")

    def programs(*arguments: str) -> list[tuple[list[str], str]]:
        command = [*FRACAS, "play", *arguments]
        return [(command, "."), (command, str(folder / "then")), ([sys.executable, "-c", BARE_APP], ".")]

    def report(measure: str, turns: list[list[float]]) -> None:
        now, then, bare = (median(times) for times in zip(*turns, strict=True))
        print(f"{measure}: {now * 1000:.1f} ms, {now / then:.2f} of {commit}, {now / bare:.2f} times the bare app")

    report("first paint", [[first_paint(*program) for program in programs("reactor-shrine")] for _turn in range(15)])
    with ExitStack() as stack:
        terminals = [stack.enter_context(Terminal(run, cwd=at)) for run, at in programs(str(file), "--seed", "1")]
        for terminal in terminals:
            wait_for_paint(terminal)
            drain(terminal, 1.0)
        report("key to paint", [[one_key(terminal) for terminal in terminals] for _key in range(KEYS)])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FRACAS_HOME"] = name
        # An installed program is compiled once, not at every start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if sys.argv[1:2] == ["against"]:
            against(sys.argv[2], folder)
            return
        bare = [sys.executable, "-c", BARE_APP]
        pairs = [(first_paint(bare), first_paint([*FRACAS, "play", "reactor-shrine"])) for _run in range(9)]
        bare_time, own_time = (median(times) for times in zip(*pairs, strict=True))
        print(f"first paint: {own_time:.3f} s, bare app {bare_time:.3f} s, ratio {own_time / bare_time:.2f}")
        floor, idle = key_to_paint(bare)
        print(f"key to paint, bare app: {floor * 1000:.1f} ms; idle CPU {idle:.1%}")
        for fighters, log_lines, ticking in ((10, 0, 0), (500, 20_000, 0), (60, 0, 10)):
            latency, idle = key_to_paint([*FRACAS, "play", str(prepared_save(folder, fighters, log_lines, ticking))])
            print(
                f"key to paint, {fighters} fighters with {ticking} ticking effects each, {log_lines} log lines:"
                f" {latency * 1000:.1f} ms, ratio {latency / floor:.1f}; idle CPU {idle:.1%}"
            )
        few, many = builder_search(folder, 0), builder_search(folder, 3000)
        print(f"builder's search, 3,000 creatures: {many * 1000:.1f} ms, {many / few:.1f} times that with none")


if __name__ == "__main__":
    main()

"""Eight players on loopback: how soon a move reaches every screen, and what players cost in memory.

The host is a real `fracas host --headless` process with its save on. Memory is read from /proc, so this needs Linux.
Run with `python benchmarks/remote.py`.
"""

import asyncio
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tui.ssh import asyncssh

PLAYERS = [f"player{number}" for number in range(1, 9)]
MOVES = 200
VISITS = 300
ENCOUNTER = 'title = "Benchmark"\nsystem = "generic"\n' + "".join(
    f'[[combatant]]\nname = "Hero {name[-1]}"\nplayer = "{name}"\nhealth = 900\ninitiative = {30 - index}\n'
    for index, name in enumerate(PLAYERS)
)
ENCOUNTER += '[[combatant]]\nname = "Ogre"\nhealth = 9000\ninitiative = 1\n'


class Screen(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self._received = b""
        self._wanted: tuple[bytes, asyncio.Future[float]] | None = None

    def expect(self, text: str) -> asyncio.Future[float]:
        """Gives the moment at which the text arrives."""
        self._received, self._wanted = b"", (text.encode(), asyncio.get_running_loop().create_future())
        return self._wanted[1]

    def data_received(self, data: bytes, datatype: object) -> None:
        if self._wanted:
            self._received += data
            if self._wanted[0] in self._received:
                self._wanted[1].set_result(time.perf_counter())
                self._wanted = None


class Guest:
    async def join(self, port: int, seat: str, passphrase: str, terminal: str | None = "xterm-256color") -> "Guest":
        self.screen = Screen()
        self.connection = await asyncssh.connect(
            "127.0.0.1",
            port,
            username=seat,
            password=passphrase,
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
            gss_host=None,
        )
        drawn = self.screen.expect("Hero")
        self.channel, _session = await self.connection.create_session(
            lambda: self.screen, term_type=terminal, term_size=(80, 24), encoding=None
        )
        await drawn
        return self

    async def leave(self) -> None:
        self.connection.close()
        await self.connection.wait_closed()


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def processor_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


async def time_moves(players: list[Guest], pid: int) -> None:
    """From a player's Enter, which attacks, to the last of the eight screens that shows whose turn is next."""
    delays, started = [], processor_seconds(pid)
    for move in range(MOVES):
        turn = move % len(players)
        following = (turn + 1) % len(players) + 1
        shown = [
            guest.screen.expect(f"Hero {following}: what" if index + 1 == following else f"player{following}: Hero")
            for index, guest in enumerate(players)
        ]
        sent = time.perf_counter()
        players[turn].channel.write(b"\r")
        delays.append(1000 * (max(await asyncio.wait_for(asyncio.gather(*shown), 60)) - sent))
        await asyncio.sleep(0.05)
    work = 1000 * (processor_seconds(pid) - started) / MOVES
    print(
        f"A move reaches all {len(players)} screens: median {statistics.median(delays):.0f} ms, "
        f"95th percentile {statistics.quantiles(delays, n=20)[-1]:.0f} ms (target: under 100), "
        f"for {work:.0f} ms of the host's processor"
    )


async def measure(pid: int, port: int, passphrases: dict[str, str]) -> None:
    async def join(seat: str, terminal: str | None = "xterm-256color") -> Guest:
        return await Guest().join(port, seat, passphrases[seat], terminal)

    async def come_and_go(times: int) -> float:
        for number in range(times):
            guest = await join(PLAYERS[number % len(PLAYERS)])
            completed = guest.screen.expect("att")
            guest.channel.write(b":att")
            await asyncio.wait_for(completed, 60)
            await guest.leave()
        await asyncio.sleep(1)
        return megabytes(pid)

    # The first screen pays for imports and caches that all the others share.
    gm = await join("gm")
    gm.channel.write(b":auto ogre\r")
    await asyncio.sleep(1)
    before, started = megabytes(pid), time.perf_counter()
    players = [await join(seat) for seat in PLAYERS]
    print(f"Joining: {1000 * (time.perf_counter() - started) / len(players):.0f} ms to the first frame")
    await time_moves(players, pid)
    print(f"Memory after {MOVES} moves: {(megabytes(pid) - before) / len(players):.1f} MB a player (target: under 5)")
    for guest in players:
        await guest.leave()
    sizes, costs = [await come_and_go(len(players))], []
    for _third in range(3):
        started = processor_seconds(pid)
        sizes.append(await come_and_go(VISITS // 3))
        costs.append(1000 * (processor_seconds(pid) - started) / (VISITS // 3))
    print(
        f"{VISITS} visits that each type “:att” and leave, by thirds: {' → '.join(f'{size:.1f}' for size in sizes)} MB "
        f"(target: flat), for {' → '.join(f'{cost:.0f}' for cost in costs)} ms of the host's processor a visit"
    )
    await gm.leave()


async def main(folder: Path) -> None:
    (folder / "benchmark.toml").write_text(ENCOUNTER, encoding="utf-8")
    host = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "fracas", "--lang", "en", "host", "benchmark.toml"),
        *("--headless", "--port", "0", "--seed", "1"),
        cwd=folder,
        env={**os.environ, "FRACAS_HOME": str(folder)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert host.stdout
        seats = re.findall(r"-p (\d+) (\S+)@\S+ +(\S+)", (await host.stdout.readuntil(b"Host key")).decode())
        await measure(host.pid, int(seats[0][0]), {seat: passphrase for _port, seat, passphrase in seats})
    finally:
        host.terminate()
        await host.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))

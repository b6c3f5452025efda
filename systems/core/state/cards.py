"""A combatant's card, as data. The game says what matters; the screen draws whatever it is given."""

from collections.abc import Sequence
from typing import NamedTuple


class Looks:
    """How a fighter looks to a foe, from best to worst."""

    UNHURT, HURT, BADLY_HURT, NEAR_COLLAPSE = 0, 1, 2, 3

    @staticmethod
    def of(damage: int, life: int) -> int:
        """The usual scale: hurt up to half of `life`, badly hurt up to three quarters."""
        return (damage > 0) + (2 * damage >= life) + (4 * damage >= 3 * life)


class Gauge(NamedTuple):
    label: str
    value: int
    most: int
    #: Draw one mark per point, for things that are spent one by one.
    pips: bool = False


class Tag(NamedTuple):
    text: str
    #: Anyone at the table can see this, foes included.
    public: bool = False
    alarming: bool = False


class Card(NamedTuple):
    """All text is already translated. Foes see only the public tags."""

    #: A word beside the name, such as a rank.
    role: str = ""
    #: Health first.
    gauges: Sequence[Gauge] = ()
    #: Short labels and values, the most useful first: a small card shows only those that fit.
    stats: Sequence[tuple[str, str]] = ()
    #: What is true right now: actions left, a spent attack, a wound level.
    tags: Sequence[Tag] = ()
    #: For the simulator's verdict: what beating it is worth, and what it can do that Fracas does not play.
    experience: int = 0
    unplayed: Sequence[str] = ()

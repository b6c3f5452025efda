import pytest

from encounters.remote.host import Address, Host
from encounters.remote.seats import Seats
from tests.playing import table_from

CRYPT = """
title = "Crypt"
system = "generic"
combatant = [
  { name = "Mara", side = "heroes", player = "ana", initiative = 20, health = 10 },
  { name = "Odo", side = "heroes", player = "ben", initiative = 15, health = 10 },
  { name = "Vlad", side = "dead", alias = "Stranger", initiative = 10, health = 30 },
  { name = "Lurker", side = "dead", hidden = true, initiative = 5, health = 30 },
]
"""


def hosted(text=CRYPT, **options):
    return Host(table_from(text, **options), Seats(), Address("127.0.0.1", 2222, "SHA256:print"))


@pytest.fixture
def host():
    return hosted()

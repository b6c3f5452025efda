"""Passphrases that can be read aloud across a table, or over a call."""

import hashlib
import hmac
import re
import secrets

from systems.core.wording.text import slug

#: Known in both English and French. Four out of 256 make 32 bits: years of guessing at the rate that logins allow.
_VOCABULARY = """
acacia agent album alibi alpha angle animal arcade archive arsenal article atlas avenue badge bandit banjo baobab
baron basket bastion bazooka biceps bingo biscuit bison bonus bravo brigade bronze budget buffet bunker cabaret cactus
cage camping canal canyon capital capsule caramel cargo carton cascade casino chef clan clown club cobra code colonel
concert condor cosmos costume coyote cricket cube culture cyclone danger delta dessert diesel disco dollar domino
double dragon duel dune empire expert fiasco fiction film finance flipper forge fortune fruit garage gazelle geyser
glacier globe golf gong gospel granite guide hamster hangar hockey horizon igloo image jackpot jaguar jargon jazz
jockey joker journal judo jungle junior jury karma kayak ketchup kilo kimono kiwi koala laser lasso lion logo lotus
lynx machine magma maximum melon menu message million minibus minute mirage mission module monocle monument muffin
muscle mustang nation nature nectar ninja nuance nylon oasis obstacle octave olive oracle orange origami page palace
panda panorama paprika parasol parking passage patience phrase piano pigeon pirate pixel pizza plasma plateau podium
poker pollen polo portrait poster potion prince pudding puma puzzle python quartz question radar radio ranch ravioli
record reptile robot rose royal rugby sabotage safari salsa samba sandwich sardine sauna scooter scorpion secret
signal silence ski slalom slogan soda sofa sonar sorbet sphinx sport statue studio sultan surprise sushi table
talisman tango taxi tennis terminal toast tofu torrent totem train triangle tribunal trio trombone tsunami tuba tunnel
turban turbo vampire vendetta verdict village violet visa volume voyage wagon wasabi wombat yoga zigzag zinc zombie
zone zoo
"""
WORDS = tuple(_VOCABULARY.split())
LENGTH = 4


def new_passphrase() -> str:
    return "-".join(secrets.choice(WORDS) for _word in range(LENGTH))


def letters(passphrase: str) -> str:
    """Case, accents, spaces and hyphens cannot be heard, so they do not count."""
    return re.sub(r"[\W_]", "", slug.__wrapped__(passphrase))  # Uncached: a passphrase is not to be kept around.


def matches(typed: str, passphrase: str) -> bool:
    """In constant time. Digests are compared, so that not even the length shows."""
    given, expected = (hashlib.sha256(letters(text).encode()).digest() for text in (typed[:200], passphrase))
    return hmac.compare_digest(given, expected)

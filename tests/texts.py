"""Random text for Hypothesis, whose own alphabet takes two seconds to work out on a first run."""

from hypothesis import strategies as st

#: Every character that UTF-8 can hold, and half of the time one of ASCII.
_CHARACTERS = st.one_of(
    st.integers(0, 0x7F), st.integers(0, 0x7F), st.integers(0x80, 0xD7FF), st.integers(0xE000, 0x10FFFF)
)


def any_text(longest):
    return st.lists(_CHARACTERS.map(chr), max_size=longest).map("".join)

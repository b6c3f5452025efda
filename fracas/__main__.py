"""The `fracas` command."""

import sys


def main() -> None:
    try:
        from tui import cli
    except KeyboardInterrupt:  # Too early to know the user's language.
        sys.exit(130)
    cli.main()


if __name__ == "__main__":
    main()

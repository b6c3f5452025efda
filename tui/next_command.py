"""How a screen hands over to another `fracas` command."""


class RunNext(Exception):
    """On its way up to the command line, it closes the fight's save, which the next command will want."""

    def __init__(self, arguments: list[str]) -> None:
        super().__init__()
        self.arguments = arguments

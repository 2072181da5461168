"""The start of the `loregraph` command."""

import sys


def start() -> None:
    # Neo4j's driver and LightGBM import pandas wherever it is installed. No command needs it, and it is slow.
    sys.modules.setdefault("pandas", None)  # pyright: ignore[reportArgumentType]
    from .main import main

    main()


if __name__ == "__main__":
    start()

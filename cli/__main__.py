"""The start of the `loregraph` command."""

import atexit
import gc
import sys
from importlib.abc import MetaPathFinder


class _WithoutPandas(MetaPathFinder):
    """Makes `import pandas` fail.

    Neo4j's driver and LightGBM import pandas wherever it is installed. That is slow, and no command needs it.
    """

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> None:
        if fullname == "pandas":
            raise ModuleNotFoundError("The command does not use pandas.", name=fullname)


def start() -> None:
    # Imports make many objects and little garbage, so Python need seldom look for any, and never at its exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.meta_path.insert(0, _WithoutPandas())
    from .main import main

    main()


if __name__ == "__main__":
    start()

"""The manual's `console` blocks: each command, and whether it prints what the page shows below it."""

import re


def steps_of(block):
    """Each command without `loregraph`, with its shown output."""
    return [step.partition("\n")[::2] for step in block.split("$ loregraph ")[1:]]


def assert_prints(shown, printed):
    """Each line of `shown` must occur in `printed`. An ellipsis in it stands for any text."""
    for line in shown.splitlines():
        pattern = ".*".join(map(re.escape, _comparable(line).split("…")))
        assert re.search(pattern, _comparable(printed)), f"{line}\nis not in\n{printed}"


def _comparable(text):
    """Without the padding of tables, and without decimals, which differ between processors."""
    return re.sub(r"\d\.\d+", "0.0", " ".join(text.split()))

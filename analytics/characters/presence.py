"""Who is present along a novel."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..fonts import families_for
from .results import CastMember, Prose

PLOTTED = 25  # characters
_STRETCHES = 150
_MOST_TICKS = 20


def cast_members(id: str, prose: Prose, flags: Mapping[str, Any]) -> list[CastMember]:
    speeches = Counter(key for said in prose.speeches for key, _ in said.speakers)
    starts = [section.start for section in prose.work.sections]
    members = []
    for role in prose.cast:
        places = [start for start, _, _ in role.mentions]
        chapters = np.searchsorted(starts, places, "right")
        members.append(
            CastMember(
                id=f"{id}#{role.key}",
                key=role.key,
                name=role.name,
                aliases=list(role.aliases),
                gender=role.gender,
                gender_method=role.gender_method,
                narrator=role.narrator,
                mentions=sum(named for _, _, named in role.mentions),
                speeches=speeches[role.key],
                first=prose.work.where(places[0]) if places else None,
                start=places[0] if places else None,
                by_chapter=np.bincount(chapters, minlength=len(starts) + 1)[1:].tolist(),
                **flags,
            )
        )
    return members


def draw_presence(title: str, prose: Prose, path: Path) -> None:
    """Plot a row for each of the most mentioned characters, shaded by mentions, with a tick per speech."""
    import matplotlib
    from matplotlib.figure import Figure

    cast, length, chapters = prose.cast[:PLOTTED], max(len(prose.work.text), 1), prose.work.sections
    names = [role.name[:30] for role in cast]
    counts = [np.histogram([x[0] for x in role.mentions], _STRETCHES, (0, length))[0] for role in cast]
    with matplotlib.rc_context({"text.parse_math": False, "font.family": families_for([title, *names])}):
        figure = Figure((12, 1.6 + 0.3 * max(len(cast), 2)), dpi=110, layout="constrained")
        axes = figure.add_subplot(
            xlabel="chapter, counted from the start" if chapters else "characters of text"
        )
        figure.suptitle(title[:100], fontsize=14)
        axes.set_title("Shade: mentions. Ticks: speeches.", fontsize=9, color="#555555")
        for row, (role, own) in enumerate(zip(cast, counts, strict=True)):
            extent = (0, length, row + 0.1, row - 0.4)
            top = np.sqrt(np.max(counts))
            axes.imshow(
                np.sqrt(own)[None],
                "Blues",
                aspect="auto",
                extent=extent,
                vmin=0,
                vmax=top,
                interpolation="none",
            )
            spoken = [
                said.start for said in prose.speeches if any(key == role.key for key, _ in said.speakers)
            ]
            axes.vlines(spoken, row + 0.12, row + 0.38, "#D55E00", linewidth=0.5)
        axes.set_yticks(range(len(cast)), names)
        axes.set(xlim=(0, length), ylim=(max(len(cast), 1) - 0.4, -0.6))
        if chapters:
            numbers = range(0, len(chapters), -(-len(chapters) // _MOST_TICKS))
            axes.set_xticks([chapters[at].start for at in numbers], [str(at + 1) for at in numbers])
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path)

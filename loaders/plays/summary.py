"""The summary that a load prints for a play, and its warnings about what may have been misread."""

from itertools import pairwise

from ...graph.records.plays import Play
from ...graph.understood import doubt, note


def summarise(play: Play, where: str) -> None:
    topic, counts = f"cast of {play.key}", play.speech_counts()
    for character in play.speakers():
        note(topic, character.name, counts[character.key])
    for author in play.authors:
        note("authors", author, 1)
    note("divisions", "acts", len(play.acts))
    note("divisions", "scenes", sum(len(act.scenes) for act in play.acts))
    note("divisions", "speeches", sum(len(scene.speeches) for scene in play.scenes()))
    if nameless := sum(not speech.speakers for speech in play.speeches()):
        doubt(f"{where} has speeches without a speaker ({nameless:,}). Give each a `who` or a `speaker`.")
    _doubt_numbers([(act.number, act.name) for act in play.acts], where)
    for act in play.acts:
        _doubt_numbers([(scene.number, scene.name) for scene in act.scenes], where)


def _doubt_numbers(parts: list[tuple[int | None, str]], where: str) -> None:
    numbered = [(number, name) for number, name in parts if number]
    for (number, name), (next_number, next_name) in pairwise(numbered):
        if next_number < number:
            doubt(
                f"In {where}, '{next_name}' follows '{name}', and is cited so. "
                "Mend the heading if it is a misprint, or give each play a file of its own."
            )
            return

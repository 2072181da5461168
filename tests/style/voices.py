"""Made-up writers, who differ in their favourite small words and share their subjects."""

import random

SMALL = "the of and to in that it with as but on by upon whilst while there which very quite rather".split()
SMALL += ["thus", "so"]
SUBJECTS = (
    "river harbour window garden letter winter market bridge candle mirror meadow engine ladder".split()
)
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз")
HAN = {word: chr(0x4E00 + 37 * at) for at, word in enumerate(SMALL + SUBJECTS)}


def write(voice, number=0, words=200, script="latin"):
    liking = random.Random(f"voice {voice}")
    weights = [liking.random() ** 3 for _ in SMALL] + [0.15] * len(SUBJECTS)
    chance = random.Random(f"{voice} {number}")
    chosen = [
        word + chance.choice([""] * 12 + [",", "."])
        for word in chance.choices(SMALL + SUBJECTS, weights, k=words)
    ]
    if script == "han":
        return "".join(HAN[word.rstrip(",.")] + "，" * (word[-1] in ",.") for word in chosen)
    return " ".join(chosen).translate({"greek": GREEK, "cyrillic": CYRILLIC}.get(script, {}))


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def folder_a_voice(folder, voices, texts=8, **options):
    return lay_out(folder, {f"{v}/{v}{n}.txt": write(v, n, **options) for v in voices for n in range(texts)})

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from loregraph.analytics.fonts import families_for
from loregraph.analytics.plays.network import network_of
from loregraph.analytics.plays.pictures import draw_network
from plays_support import play_of


def font_with(letters, path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    names, glyph = [".notdef", *(f"g{ord(letter)}" for letter in letters)], pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(letter): f"g{ord(letter)}" for letter in letters})
    font.setupGlyf(dict.fromkeys(names, glyph))
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Trial", "styleName": "Regular", "psName": "Trial"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return path


@pytest.mark.filterwarnings("error:Glyph")
def test_names_take_an_installed_font_that_has_their_letters(tmp_path, monkeypatch):
    bundled = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", bundled)
    font_manager.fontManager.addfont(font_with("小明红", tmp_path / "trial.ttf"))
    play = play_of(tmp_path, "小明：好。\n小红：好。\n" * 2, ".txt")
    assert families_for(["小明", "Ann"]) == ["sans-serif", "Trial"]
    assert draw_network(network_of("trial", play, "copresence", None, None), "png")

"""Makes the typefaces for printing from the vendored Sofia Sans: `python -m tools.print_fonts`.

The page has it as variable fonts, one for each alphabet. A PDF needs one plain font for each weight.
"""

import json
import shutil
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import normalize

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, RecordingPen, replayRecording
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from counterfire.gamebase.printing.lettering import FONTS, WIDTHS

FACES = {"text": ("sofia-sans", 400), "bold": ("sofia-sans", 700), "display": ("sofia-sans-condensed", 750)}
ALPHABETS = ("cyrillic", "greek", "latin-ext", "latin")
MORE_LATIN = (range(0x100, 0x250), range(0x1E00, 0x1F00))
ABOVE = {normalize("NFD", letter)[1]: letter for letter in "àáâãāăėäåě"}
"""Each accent, and a letter to borrow it from."""
HOOK, HORN, DOT_BELOW = "\u0309", "\u031b", "\u0323"
WORD_SPACING = 50
"""Added to its narrow space, as the page does."""
TIME_STAMP = 3_800_000_000
"""It is fixed, so that the same fonts make the same files."""

Outline = list[tuple[str, Any]]


class Letter(NamedTuple):
    outline: Outline
    width: int


def letters(family: str, weight: int) -> dict[str, Letter]:
    found = {}
    for alphabet in ALPHABETS:
        font = TTFont(FONTS.parent / family / "files" / f"{family}-{alphabet}-wght-normal.woff2")
        glyphs, forms = font.getGlyphSet(location={"wght": weight}), _international_forms(font)
        for code, name in font.getBestCmap().items():
            glyph, pen = glyphs[forms.get(name, name)], DecomposingRecordingPen(glyphs)
            glyph.draw(pen)
            if glyph.width and chr(code).isprintable():
                found[chr(code)] = Letter(pen.value, round(glyph.width))
    found[" "] = Letter([], found[" "].width + WORD_SPACING)
    for letter in map(chr, chain(*MORE_LATIN)):
        base, *accents = list(normalize("NFD", letter))
        if letter not in found and base in found and accents and set(accents) <= {*ABOVE, HOOK, HORN, DOT_BELOW}:
            found[letter] = _accented(found, base, accents)
    return dict(sorted(found.items()))


def _international_forms(font: Any) -> dict[str, str]:
    """The Cyrillic of Sofia Sans has Bulgarian shapes, unless it is asked for the ones that most readers know."""
    table = font["GSUB"].table
    languages = [language for script in table.ScriptList.ScriptRecord for language in script.Script.LangSysRecord]
    numbers = [number for own in languages if own.LangSysTag == "RUS " for number in own.LangSys.FeatureIndex]
    features = [table.FeatureList.FeatureRecord[number] for number in numbers]
    lookups = [number for own in features if own.FeatureTag == "locl" for number in own.Feature.LookupListIndex]
    parts = [part for number in lookups for part in table.LookupList.Lookup[number].SubTable]
    return {usual: local for part in parts for usual, local in part.mapping.items()}


def _accented(found: dict[str, Letter], base: str, accents: list[str]) -> Letter:
    """For Vietnamese and the like, which Sofia Sans lacks."""
    outline, width = found["ı" if base == "i" and accents != [DOT_BELOW] else base]  # noqa: RUF001
    left, _, right, top = _bounds(outline)
    middle = (left + right) / 2
    for accent in accents:
        if accent == DOT_BELOW:
            outline = outline + _placed(_accent(found["ė"]), middle, -190)
        elif accent == HORN:
            outline = outline + _placed(found["\u2019"].outline, right, top - 110, 0.9)
        else:
            mark = max(_contours(found["?"].outline), key=len) if accent == HOOK else _accent(found[ABOVE[accent]])
            scale = 0.38 if accent == HOOK else 0.85
            outline = outline + _placed(mark, middle, _bounds(outline)[3] + 35, scale)
    return Letter(outline, width + 50 * (HORN in accents))


def _accent(letter: Letter) -> Outline:
    """What lies above the body of a small letter."""
    return [step for contour in _contours(letter.outline) if _bounds(contour)[1] > 480 for step in contour]


def _contours(outline: Outline) -> list[Outline]:
    ends = [index + 1 for index, (verb, _) in enumerate(outline) if verb == "closePath"]
    return [outline[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _bounds(outline: Outline) -> tuple[float, ...]:
    replayRecording(outline, pen := BoundsPen(None))
    return tuple(pen.bounds or (0, 0, 0, 0))


def _placed(outline: Outline, middle: float, foot: float, scale: float = 1) -> Outline:
    left, bottom, right, _ = _bounds(outline)
    matrix = (scale, 0, 0, scale, middle - scale * (left + right) / 2, foot - scale * bottom)
    replayRecording(outline, TransformPen(pen := RecordingPen(), matrix))
    return list(pen.value)


def write(face: str, drawn: dict[str, Letter]) -> None:
    named = {".notdef": drawn["?"]} | {f"uni{ord(letter):04X}": own for letter, own in drawn.items()}
    glyphs = {}
    for name, letter in named.items():
        replayRecording(letter.outline, pen := TTGlyphPen(None))
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.updateHead(created=TIME_STAMP, modified=TIME_STAMP)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(letter): f"uni{ord(letter):04X}" for letter in drawn})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (own.width, getattr(glyphs[name], "xMin", 0)) for name, own in named.items()})
    builder.setupHorizontalHeader(ascent=900, descent=-300)
    style = face.capitalize()
    names = {"familyName": "Sofia Sans Print", "styleName": style, "psName": f"SofiaSansPrint-{style}"}
    notice = {"copyright": "Copyright 2019 The Sofia Sans Project Authors", "licenseDescription": "SIL OFL 1.1"}
    builder.setupNameTable(names | notice)
    builder.setupOS2(sTypoAscender=900, sTypoDescender=-300, usWinAscent=1100, usWinDescent=300, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.font.recalcTimestamp = False
    builder.save(FONTS / f"{face}.ttf")


def main() -> None:
    FONTS.mkdir(exist_ok=True)
    shutil.copy(FONTS.parent / "sofia-sans" / "LICENSE", FONTS)
    widths = {}
    for face, (family, weight) in FACES.items():
        write(face, drawn := letters(family, weight))
        widths[face] = {letter: own.width for letter, own in drawn.items()}
    WIDTHS.write_text(json.dumps(widths, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

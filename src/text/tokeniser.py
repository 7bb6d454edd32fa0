"""Cuts text into words and marks as Unbraid does, and turns a model's words back into text."""

import unicodedata
from typing import NamedTuple

import regex

# Scripts written without spaces, which are cut a character at a time.
UNSPACED = r"[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]"
LETTERS = rf"(?:(?!{UNSPACED})[\p{{L}}\p{{N}}\p{{M}}_\u200c])+"
TOKEN = regex.compile(
    "|".join([
        r"\p{N}+(?:[.,:]\p{N}+)+",
        r"['’](?:s|d|m|t|re|ve|ll|em|tis|twas|twere|twill)(?![\p{L}\p{N}])",
        rf"{LETTERS}(?:['’-]{LETTERS})*",
        r"\p{Extended_Pictographic}(?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*",
        r"\p{Regional_Indicator}{2}",
        r"\.{2,}|-{2,}|``|''",
        r"[^\t-\r\p{Z}\ufeff]\p{M}*",
    ]),
    regex.IGNORECASE,
)
FULL_STOP = regex.compile(r"[.;:?!。；：？！؟।]")
PAUSE = regex.compile(r"[,，、،—–]|--")
CLOSES = regex.compile(r"[.,;:?!%…\p{Pe}\p{Pf}،؛؟।]|['’](?:s|d|m|re|ve|ll)$|n['’]t$")
OPENS = regex.compile(r"[\p{Ps}\p{Pi}¿¡$£€]$")
TIGHT = regex.compile(rf"{UNSPACED}|[\u3000-\u303f\uff00-\uff65]")


class Token(NamedTuple):
    word: str  # as models see it: lower case, with straight quotes
    surface: str  # as written
    space_before: bool


class Written(NamedTuple):
    word: str
    spelling: str | None = None  # the corpus's usual one; None for a word that only the source has


def normalise(surface):
    return unicodedata.normalize("NFC", surface.lower()).translate(str.maketrans("‘’“”", "''\"\""))


def scan(text):
    tokens, end = [], 0
    for match in TOKEN.finditer(text):
        tokens.append(Token(normalise(match[0]), match[0], match.start() > end))
        end = match.end()
    return tokens


def is_mark(word):
    return bool(regex.fullmatch(r"[\p{P}`]+", word))


def parts_of(tokens, longest):
    """Cuts a long sentence after its strongest mark, and among equals the one nearest the middle."""
    if len(tokens) <= longest:
        return [tokens] if tokens else []

    def merit(cut):
        word, off_centre = tokens[cut - 1].word, abs(cut / len(tokens) - 0.5)
        strength = 2 if FULL_STOP.match(word) else 1 if PAUSE.match(word) else 0
        return -off_centre if off_centre > 0.4 else strength - off_centre

    cut = max(range(1, len(tokens)), key=merit)
    return parts_of(tokens[:cut], longest) + parts_of(tokens[cut:], longest)


def align(written, source):
    """For each written word, the source position that it repeats (reading on where it can), or -1."""
    places, start = [], 0
    for word, _ in written:
        found = [place for place, token in enumerate(source) if token.word == word]
        places.append(next((place for place in found if place >= start), found[-1] if found else -1))
        start = places[-1] + 1 if found else start
    return places


def readable(written, source):
    """A model's words, with the case and spacing of the sentence that it rewrote."""
    places = align(written, source)
    spaced = any(token.space_before and token.word in (".", ",") for token in source)
    spaced = spaced or bool(source and source[-1].space_before and is_mark(source[-1].word))
    opening, first_word = (next((i for i, own in enumerate(words) if not is_mark(own.word)), -1) for words in (source, written))
    initial = regex.search(r"\p{L}", source[opening].surface) if opening >= 0 else None

    def spell(index):
        (word, spelling), place = written[index], places[index]
        if index == first_word and place == opening >= 0:
            return source[place].surface
        copied = place >= 0 and (place != opening or spelling is None)
        surface = source[place].surface if copied else spelling or word
        if index == first_word and initial and initial[0] != normalise(initial[0]):
            return regex.sub(r"\p{L}", lambda letter: letter[0].upper(), surface, count=1)
        return surface

    def space_before(index):
        before, place = places[index - 1 : index + 1]
        previous, current = spellings[index - 1 : index + 1]
        if place > 0 and before == place - 1:
            return source[place].space_before
        if spaced:
            return True
        if CLOSES.match(current) or OPENS.match(previous) or TIGHT.search(previous + current):
            return False
        # A copied quote or dash clings to the same side as it did in the source.
        if place > 0 and is_mark(current):
            return source[place].space_before
        return source[before + 1].space_before if 0 <= before < len(source) - 1 and is_mark(previous) else True

    spellings = [spell(index) for index in range(len(written))]
    return "".join(" " * (i > 0 and space_before(i)) + text for i, text in enumerate(spellings))

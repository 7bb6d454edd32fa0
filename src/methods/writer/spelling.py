"""Between a person's text and T5's pieces, both ways, so that nothing is lost that T5 cannot spell."""

import unicodedata

import regex
from tokeniser import Token, normalise, scan

END, SPACE, PLACEHOLDERS = 1, "▁", 15
WORD = regex.compile(r"[\p{L}\p{M}]+")


class Speller:
    def __init__(self, tokeniser):
        self.tokeniser = tokeniser
        self.gap, *self.placeholders = tokeniser.convert_tokens_to_ids([f"<extra_id_{n}>" for n in range(1 + PLACEHOLDERS)])

    def pieces(self, word, glued=False):
        ids = self.tokeniser(word, add_special_tokens=False).input_ids
        if not glued:
            return ids
        # The tokeniser starts all text with a space, so a stop is put before the word and taken off.
        stop, both = self.pieces("."), self.pieces(f".{word}")
        return both[len(stop) :] if both[: len(stop)] == stop else [i for i in ids if self.spelling(i) != SPACE]

    def spelling(self, piece):
        return self.tokeniser.convert_ids_to_tokens(piece)

    def can_spell(self, surface):
        return surface != "<" and self.spell(self.pieces(surface), []) == surface

    def read(self, tokens, held, hidden=()):
        """The pieces, with END. What cannot be spelt joins `held`, and a run of `hidden` words is one gap."""
        ids, word, glued = [], "", False
        for token in self.with_runs_joined(tokens):
            special = self.gap if token.word in hidden else self.placeholder_of(token, held)
            if word and (token.space_before or special is not None):
                ids, word = ids + self.pieces(word, glued), ""
            if special is None:
                glued = glued if word else bool(ids) and not token.space_before
                word += token.surface
            elif special != self.gap or ids[-1:] != [special]:
                ids.append(special)
        return ids + (self.pieces(word, glued) if word else []) + [END]

    def held_of(self, tokens):
        return list(dict.fromkeys(t for t in self.with_runs_joined(tokens) if not self.can_spell(t.surface)))

    def placeholder_of(self, token, held):
        if self.can_spell(token.surface):
            return None
        alike = [own for own in held if own.surface == token.surface and regex.search(r"\p{L}", own.surface)]
        if token not in held and not alike:
            held.append(token)
        return self.placeholders[held.index(token if token in held else alike[0]) % PLACEHOLDERS]

    def with_runs_joined(self, tokens):
        """A phrase in another script, or a row of emoji, takes one placeholder."""
        joined, in_run = [], False
        for i, token in enumerate(tokens):
            foreign = not self.can_spell(token.surface)
            if foreign and in_run:
                joined[-1] = joined[-1]._replace(surface=joined[-1].surface + text_of([token]))
            else:
                joined.append(token._replace(space_before=token.space_before or i == 0))
            in_run = foreign
        return joined

    def spell(self, ids, held):
        text, held = "", dict(zip(self.placeholders, held))
        for piece in ids:
            if piece not in held:
                text += self.spelling(piece).replace(SPACE, " ")
                continue
            _, surface, space_before = held[piece]
            touches = regex.fullmatch(r"\p{sc=Latin}{2}", text[-1:] + surface[0])
            text = text if regex.match(r"\p{L}", surface) else text.rstrip()
            text += " " * bool(space_before or touches) + surface
        return text.strip()

    def without_accents(self, tokens):
        """T5 reads a name without the accents that it lacks. Also gives what puts them back in a rewrite."""
        words = {word for token in tokens for word in WORD.findall(token.surface)}
        bare = {word: regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word)) for word in words}
        bare = {word: own.translate(str.maketrans("łŁøØđĐı", "lLoOdDi")) for word, own in bare.items()}
        names = {
            word: own
            for word, own in bare.items()
            if regex.fullmatch("[A-Z][A-Za-z]*", own) and not self.can_spell(word) and list(bare.values()).count(own) == 1
        }

        def swap(text, table):
            return WORD.sub(lambda word: table.get(word[0], word[0]), text)

        surfaces = (swap(token.surface, names) for token in tokens)
        tokens = [Token(normalise(surface), surface, token.space_before) for surface, token in zip(surfaces, tokens)]
        return tokens, lambda text: swap(text, {own: word for word, own in names.items()})


def with_emoji(text, held, tokens):
    """A rewrite may drop a word, but an emoji that it could not read is put back."""
    emoji = (own for own in held if regex.search(r"(?![©®™])\p{Extended_Pictographic}|\p{Regional_Indicator}", own.surface))
    lost = [own for own in emoji if own.surface not in text]
    leading = [own for own in lost if own.surface.startswith(tokens[0].surface)]
    return f"{text_of(leading)} {text}{text_of(own for own in lost if own not in leading)}".strip()


def sentences_of(tokens):
    """A sentence ends at a stop before a capital, unless the stop is a title's or an initial's."""
    sentences, word, stop = [], "", ""
    for token in tokens:
        stops = stop in ("?", "!") or (stop == "." and not regex.fullmatch(r"\p{L}|mrs?|ms|dr|prof|st", word))
        if not sentences or (stops and token.space_before and regex.match(r"\p{Lu}", token.surface)):
            sentences.append([])
        sentences[-1].append(token)
        word, stop = stop, token.word
    return sentences


def text_of(tokens):
    return "".join(" " * token.space_before + token.surface for token in tokens)


def untokenised(text):
    """A sentence of a tokenised corpus, spaced as a person writes it."""
    text = regex.sub(r"`` ?| ?''", '"', text)
    text = regex.sub(r"""(?ia) (?=[,.;:!?%)\]]+(?: |"|\Z)|n't\b|['’](?:s|d|m|re|ve|ll)\b)""", "", text)
    return scan(regex.sub(r"(?<=(?:^| )[(\[$]) ", "", text))


def starting_like(source, text):
    if not regex.match(r"\P{L}*\p{Lu}", source):
        return text
    return regex.sub(r"(?<=^[^\p{L}\p{N}]*)\p{Ll}(?!\p{Lu})", lambda first: first[0].upper(), text)

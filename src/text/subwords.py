"""Cuts a word that the model would hardly know into a stem and an ending, and joins them again."""

import regex
from tokeniser import Written, normalise

GLUE, LONGEST_ENDING = "##", 4
CONTRACTION = regex.compile(r"(?i)(\p{L}+?)(n['’]t|['’](?:s|d|m|re|ve|ll))")
IN_FULL = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
BEFORE_NT = {"ca": "can", "wo": "will", "sha": "shall"}
TAKES_NT = regex.compile(r"do|does|did|is|are|was|were|has|have|had|can|will|shall|(?:c|w|sh)ould|must|need")


def cut(word, subwords, known):
    """`subwords` is the run's setting, and `known` its vocabulary."""
    if subwords == "none":
        return [word]
    contraction = CONTRACTION.fullmatch(word)
    if contraction and normalise(word) != "ain't":
        host, clitic = contraction[1], normalise(contraction[2])
        stem = BEFORE_NT.get(normalise(host), host) if clitic == "n't" else host
        return [stem, GLUE + clitic if GLUE + clitic in known else IN_FULL.get(clitic, GLUE + clitic)]
    if subwords == "endings" and normalise(word) not in known and not regex.search(r"\p{N}", word):
        letters = regex.findall(r"\P{M}\p{M}*", word)
        shortest_stem = 1 if regex.search(r"\p{sc=Hangul}", word) else 3
        for at in range(max(shortest_stem, len(letters) - LONGEST_ENDING), len(letters)):
            if (ending := GLUE + normalise("".join(letters[at:]))) in known:
                return ["".join(letters[:at]), ending]
    return [word]


def joined(pieces, source):
    words = []
    for piece in pieces:
        ending = piece.word.removeprefix(GLUE)
        if ending in (piece.word, ""):
            words.append(piece)
        elif not words:
            words.append(Written(IN_FULL.get(ending, ending)))
        else:
            stem = words[-1]
            short = next((own for own, full in BEFORE_NT.items() if ending == "n't" and full == stem.word), None)
            word = (short or stem.word) + ending
            if ending == "n't" and not TAKES_NT.fullmatch(stem.word) and all(own.word != word for own in source):
                words.append(Written("not", "not"))
            else:
                words[-1] = Written(word, (short or stem.spelling or stem.word) + ending)
    return words

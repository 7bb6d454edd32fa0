"""What a change of style must leave alone: negation, names and numbers."""

import regex
from tokeniser import is_mark

NEGATES = regex.compile(
    r"no|not|never|ne'er|none|nothing|nobody|no-one|nowhere|nope|nay|n[ao]ught|cannot|.*n't|"
    r"(?:do|does|did|is|was|are|were|has|have|had|could|should|would|ca|wo|ai)nt"
)
NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety twain threescore fourscore
    hundred thousand million billion""".split()
OPENS_SENTENCE = regex.compile(r"""[.?!:…]+|["“‘'(\[]|``""")
TITLES = ("mr", "mrs", "ms", "dr", "prof", "st")


def negates(word):
    return bool(NEGATES.fullmatch(word)) or word in ("neither", "nor")


def names_and_numbers(tokens):
    """For each token, whether it is either."""
    capitalised = [bool(regex.match(r"\p{Lu}", token.surface)) for token in tokens]
    long = [own for own, token in zip(capitalised, tokens) if len(token.word) > 3 and not is_mark(token.word)]
    shouted = len(long) > 3 and all(long)

    def is_name(place, word):
        titled = place > 1 and tokens[place - 2].word in TITLES
        opens = place == 0 or (OPENS_SENTENCE.fullmatch(tokens[place - 1].word) and not titled)
        is_other = regex.match(r"(?:i|o|oh)(?:'|$)", word) or NEGATES.fullmatch(word) or word in NUMBER_WORDS
        return capitalised[place] and not (opens or shouted or is_other)

    def is_number(word):
        return word != "one" and any(part in NUMBER_WORDS or regex.search(r"\p{N}", part) for part in word.split("-"))

    return [is_name(place, token.word) or is_number(token.word) for place, token in enumerate(tokens)]

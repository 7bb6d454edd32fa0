"""Scores the rows of test/fixtures/rewrites.json with sacrebleu. Run from the root.

A row is a source, its rewrite and a reference. The first 40 are a `classroom` run's own, on the
built-in corpus. The rest are made to be awkward.
"""
import json

import sacrebleu

PATH = "test/fixtures/rewrites.json"
with open(PATH, encoding="utf-8") as file:
    rows = json.load(file)["rows"]
sources, rewrites, references = map(list, zip(*rows))


def scores(*wanted):
    bleu = lambda tokeniser: sacrebleu.corpus_bleu(rewrites, wanted, lowercase=True, tokenize=tokeniser)
    return {"13a": bleu("13a").score, "char": bleu("char").score, "chrF": sacrebleu.corpus_chrf(rewrites, wanted).score}


fixture = {
    "rows": rows,
    "oneReference": scores(references),
    "twoReferences": scores(references, sources),
    "sentenceBleu": [sacrebleu.sentence_bleu(a, [b], lowercase=True).score for a, b in zip(rewrites, references)],
    # Each row as a corpus of its own, which is where smoothing and missing orders show.
    "alone": [
        [sacrebleu.corpus_bleu([a], [[b]], lowercase=True).score, sacrebleu.corpus_chrf([a], [[b]]).score]
        for a, b in zip(rewrites, references)
    ],
}
with open(PATH, "w", encoding="utf-8") as file:
    json.dump(fixture, file, ensure_ascii=False)

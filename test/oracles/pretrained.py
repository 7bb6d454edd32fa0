"""Makes the tiny random models, and what transformers and PyTorch say of them and of real ones.

python test/oracles/pretrained.py
"""

import json
import shutil
import string
import tempfile
from pathlib import Path

import sentencepiece
import torch
import torch.nn.functional as F
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, XLNetConfig, XLNetModel

FIXTURES = Path(__file__).parents[1] / "fixtures"
REAL = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "google/bert_uncased_L-2_H-128_A-2",
    "google-bert/bert-base-uncased",
    "google-bert/bert-base-cased",
]
SENTENCES = [
    "Thou shalt not go, my Lord; 'tis late.",
    "",
    "Café naïve Ångström, señor: déjà vu!",
    "東京へ行きます。我爱北京 ok",
    "so good 😀👍🏽 👨‍👩‍👧",
]
AWKWARD = [
    " \t\n ",
    "ΟΔΟΣ Σοφός İstanbul straße ﬁne ＡＢＣ ½",
    "rare𠀀𪚥chinese 한국어 שָׁלוֹם हिन्दी",
    "zero\u200bwidth soft\u00adhyphen nul\x00bell\x07 nb\u00a0sp e\u0301",
    "``quoted'' “curly” don't 3.14 $5 a-b a_b <b>x</b>",
    "the [SEP] and [MASK] and <sep> and <cls> markers",
    "x" * 120 + " supercalifragilisticexpialidocious",
    "constructor __proto__ toString",
    "and the word went on " * 150,
]
WORDS = """the a and of to in that he i you is not for it my his so king dog sister old man some
bird her friend see find want hide take lose keep bread gold water key stone book wine coat verily
forsooth oi thou thee thy ye shall will unto hath has"""


def rounded(tensor):
    return [[round(x, 6) for x in row] for row in tensor.tolist()]


def shaken(model):
    """Gains of one and biases of zero would hide a weight that is used in the wrong place."""
    with torch.no_grad():
        for weight in model.parameters():
            weight += 0.1 * torch.randn_like(weight)
    return model


def make_bert(folder):
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *letters]
    pieces = list(dict.fromkeys(pieces + ["##" + x for x in letters] + WORDS.split()))
    config = BertConfig(
        vocab_size=len(pieces), hidden_size=24, num_hidden_layers=2, num_attention_heads=3,
        intermediate_size=40, max_position_embeddings=96, initializer_range=0.2,
    )
    shaken(BertModel(config, add_pooling_layer=False)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n")


def make_xlnet(folder):
    config = XLNetConfig(
        vocab_size=300, d_model=24, n_layer=2, n_head=3, d_inner=40, initializer_range=0.2
    )
    shaken(XLNetModel(config)).save_pretrained(folder)
    lines = [
        f"{start} {word}{end}".capitalize()
        for word in WORDS.split() + ["x", "q", "j", "3.14", '"z"', "don't", "東京", "strasse"]
        for start in WORDS.split()
        for end in ["s.", "eth,", "ing!"]
    ]
    with tempfile.TemporaryDirectory() as scratch, open(folder / "spiece.model", "wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines), model_writer=model, vocab_size=300,
            hard_vocab_limit=False, character_coverage=1.0, num_threads=1, minloglevel=2,
            control_symbols=["<cls>", "<sep>", "<pad>", "<mask>", "<eod>"],
            user_defined_symbols=["<eop>"],
        )
        model.flush()
        AutoTokenizer.from_pretrained(folder).save_pretrained(scratch)
        shutil.copy(Path(scratch) / "tokenizer.json", folder)


def pool(model, tokeniser, texts):
    batch = tokeniser(texts, padding=True, return_tensors="pt", return_token_type_ids=True)
    mask = batch["attention_mask"][..., None]
    return (model(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)


def describe(name, gradients=None):
    tokeniser = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).eval()
    limit = 512 if model.config.model_type == "xlnet" else model.config.max_position_embeddings
    with torch.set_grad_enabled(gradients is not None):
        pooled = pool(model, tokeniser, SENTENCES)
    if gradients:
        (pooled * torch.arange(pooled.numel()).sin().view_as(pooled)).sum().backward()
        found = {k: w.grad.contiguous() for k, w in model.named_parameters() if w.grad is not None}
        save_file(found, gradients)
    ids = tokeniser(SENTENCES + AWKWARD, truncation=True, max_length=limit)["input_ids"]
    return {"ids": ids, "pooled": rounded(pooled)}


def losses():
    """Equations 3.6 to 3.10 and their bounded forms, a sentence at a time."""
    styles = [0, 1, 2, 0, 1, 0, 1, 2]
    negatives = [[2, 5], [4, 7, 3], [0], [6, 1], [0, 1], [3, 7], [], [2, 4]]
    rows = range(len(styles))
    s = torch.randn(8, 3, requires_grad=True)
    c = F.normalize(torch.randn(8, 5)).requires_grad_()
    square = lambda a, b: (a - b).square().sum()
    mean = lambda terms: sum(terms) / max(len(terms), 1)
    far = {"literal": lambda d: -d, "bounded": lambda d: F.relu(2 - d.sqrt()) ** 2}

    def contrast(i):
        return -(torch.stack([c[i] @ c[j] for j in [i ^ 1, *negatives[i]]]) / 0.14).log_softmax(0)[0]

    def style_cost(kind, i, j):
        return square(s[i], s[j]) if styles[i] == styles[j] else far[kind](square(s[i], s[j]))

    def discrepancy(style):
        """The unbiased estimate of the squared MMD, for paired samples."""
        k = lambda i, j: torch.exp(-square(c[i], c[j]) / 0.4)
        own = [i for i in rows if styles[i] == style]
        return mean([k(i, j) + k(i ^ 1, j ^ 1) - k(i, j ^ 1) - k(i ^ 1, j) for i in own for j in own if i != j])

    terms = {
        "discrepancy": mean([discrepancy(style) for style in range(3)]),
        "gap": mean([mean([c[i] - c[i ^ 1] for i in rows if styles[i] == k]).square().sum() for k in range(3)]),
        "literal hiding": -F.cross_entropy(s, torch.tensor(styles)),
        "bounded hiding": -s.log_softmax(1).mean(),
        "literal content": mean([mean([-square(c[i], c[j]) for j in negatives[i]]) for i in rows]),
        "bounded content": mean([contrast(i) for i in rows]),
    }
    for kind in far:
        terms[f"{kind} similarity"] = mean([square(c[i], c[i ^ 1]) + far[kind](square(s[i], s[i ^ 1])) for i in rows])
        terms[f"{kind} style"] = mean([mean([style_cost(kind, i, j) for j in negatives[i]]) for i in rows])
    found = {}
    for name, loss in terms.items():
        gradients = torch.autograd.grad(loss, [s, c], materialize_grads=True)
        found[name] = {"value": loss.item(), "gradient": rounded(torch.cat(gradients, 1))}
    return {"styles": styles, "negatives": negatives, "halves": rounded(torch.cat([s, c], 1)), "terms": found}


torch.set_num_threads(1)
torch.manual_seed(0)
models = {}
for name, make in [("tiny-bert", make_bert), ("tiny-xlnet", make_xlnet)]:
    shutil.rmtree(FIXTURES / name, ignore_errors=True)
    make(FIXTURES / name)
    models[name] = describe(FIXTURES / name, FIXTURES / f"{name}-gradients.safetensors")
fixture = {"sentences": SENTENCES, "awkward": AWKWARD, "losses": losses()}
fixture["models"] = models | {name: describe(name) for name in REAL}
(FIXTURES / "pretrained.json").write_text(json.dumps(fixture, separators=(",", ":")) + "\n")

"""Writes a tiny T5 of each version to test/fixtures, with what `transformers` makes of it and of two real ones.

    pip install torch transformers && python test/oracles/t5.py
"""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

FIXTURES = Path(__file__).parent.parent / "fixtures"
WORDS = "So Verily Oi forsooth a the my her some dog king sister old man bird friend finds sees wants hides bread gold wine".split()
RANK = 2
# The longest passes the distance at which positions share their last bucket.
SOURCES = [[5, 9, 4, 1], [7, 1], [3 + (7 * i) % 60 for i in range(23)] + [1]]
TARGETS = [[8, 8, 1], [3 + (5 * i) % 60 for i in range(17)] + [1], [1]]
TEXTS = [
    "translate English to German: The house is wonderful.",
    "summarize: It's 5 o'clock (nearly), and José hasn't   eaten… so he’s hungry!",
    "What is the capital of France?",
]


def rounded(tensor):
    return [float(f"{value:.6g}") for value in tensor.flatten().tolist()]


def tiny_tokeniser():
    letters = "abcdefghijklmnopqrstuvwxyzSO.,!?'"
    pieces = [(piece, 0.0) for piece in ["<pad>", "</s>", "<unk>"]]
    pieces += [(f"▁{word}", -2.0) for word in WORDS] + [(one, -5.0) for one in "▁" + letters]
    pieces += [(f"<extra_id_{n}>", 0.0) for n in reversed(range(16))]
    tokeniser = Tokenizer(models.Unigram(pieces, unk_id=2))
    tokeniser.add_special_tokens([piece for piece, score in pieces if score == 0])
    tokeniser.normalizer = normalizers.NFKC()
    tokeniser.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokeniser.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    return tokeniser


def waves(shape, phase):
    """Adapters that a test can make again without a fixture."""
    return (0.3 * torch.sin(torch.arange(shape[0] * shape[1]) * 0.7 + phase)).view(shape).requires_grad_()


def tiny(name, gated):
    torch.manual_seed(0)
    sizes = dict(d_model=12, d_kv=5, num_heads=3, d_ff=14, num_layers=2, num_decoder_layers=3, vocab_size=80)
    positions = dict(relative_attention_num_buckets=8, relative_attention_max_distance=12)
    version = dict(feed_forward_proj="gated-gelu" if gated else "relu", tie_word_embeddings=not gated)
    model = T5ForConditionalGeneration(T5Config(**sizes, **positions, **version, decoder_start_token_id=0)).eval()
    if gated:
        model.lm_head.weight = torch.nn.Parameter(torch.randn(80, 12))
    for key, weight in model.named_parameters():
        if "layer_norm" in key or "relative_attention_bias" in key:
            weight.data += 0.4 * torch.randn_like(weight)
    folder = FIXTURES / name
    folder.mkdir(exist_ok=True)
    tiny_tokeniser().save(str(folder / "tokenizer.json"), pretty=False)
    model.save_pretrained(folder)
    (folder / "generation_config.json").unlink()

    adapters = {}
    for key, layer in model.named_modules():
        if isinstance(layer, torch.nn.Linear) and key != "lm_head":
            down = adapters[f"{key}.down"] = waves((RANK, layer.in_features), len(key))
            up = adapters[f"{key}.up"] = waves((layer.out_features, RANK), len(key))
            layer.register_forward_hook(lambda _, x, y, down=down, up=up: y + x[0] @ down.T @ up.T)
    pad = lambda rows, value: torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, value)
    model.set_attn_implementation("eager")
    result = model(pad(SOURCES, 0), pad(SOURCES, 0) > 0, labels=pad(TARGETS, -100), output_attentions=True)
    looks = torch.stack(result.cross_attentions)[:, 0, :, : len(TARGETS[0]), : len(SOURCES[0])].mean((0, 1))
    result.loss.backward()
    gradients = {key: rounded(one.grad) for key, one in adapters.items()}
    return {"loss": result.loss.item(), "gradients": gradients, "attention": rounded(looks)}


@torch.no_grad()
def real(name):
    tokeniser, model = AutoTokenizer.from_pretrained(name), T5ForConditionalGeneration.from_pretrained(name).eval()
    cases = []
    for text in TEXTS:
        ids = tokeniser(text, return_tensors="pt").input_ids
        written = model.generate(ids, do_sample=False, num_beams=1, max_new_tokens=40)
        logits = model(input_ids=ids, decoder_input_ids=written[:, :-1]).logits[0]
        cases.append(
            {
                "text": text,
                "ids": ids[0].tolist(),
                "greedy": written[0, 1:].tolist(),
                "decoded": tokeniser.decode(written[0], skip_special_tokens=True, clean_up_tokenization_spaces=False),
                "everyThousandthLogit": rounded(logits[:, ::1000]),
            }
        )
    return cases


expected = {
    "sources": SOURCES,
    "targets": TARGETS,
    "tiny": {"tiny-t5": tiny("tiny-t5", False), "tiny-t5-v1.1": tiny("tiny-t5-v1.1", True)},
    "real": {name: real(name) for name in ["google/flan-t5-small", "google-t5/t5-small"]},
}
(FIXTURES / "t5.json").write_text(json.dumps(expected, ensure_ascii=False))

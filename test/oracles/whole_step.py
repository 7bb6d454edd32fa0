"""Writes test/fixtures/whole-step.json: each loss and every gradient of one step, from PyTorch."""

import json
from pathlib import Path

import torch
from attentive import GRU_PARTS, Adnet, Attentive, PrintedAdnet, is_critic

SIZES = dict(vocabulary=13, embedding=5, hidden=6, content=7, style=3, critic=4, styles=3)
# Partners are three rows apart. 13 and 14 are rare words: one can be copied and one cannot.
SENTENCES = [[4, 5, 13, 6], [7, 7, 8], [9], [4, 10, 13, 6, 11], [7, 14, 7, 8], [12, 9]]
STYLES = [0, 2, 1, 1, 0, 0]


def under_our_names(model, of):
    """Unbraid's weights, taken from `of(parameter)` for the PyTorch parameter that holds each."""
    arrays = {"words.embedding": of(model.embedding), "words.bias": of(model.word_bias)}

    def gru(name, module, suffix=""):
        for ours, theirs in GRU_PARTS.items():
            arrays[f"{name}.{ours}"] = of(getattr(module, f"{theirs}_l0{suffix}"))

    def dense(name, module):
        arrays[f"{name}.weight"], arrays[f"{name}.bias"] = of(module.weight), of(module.bias)

    if model.encoder.bidirectional:
        gru("encoder.forward", model.encoder)
        gru("encoder.backward", model.encoder, "_reverse")
    else:
        gru("encoder.gru", model.encoder)
    gru("generator.gru", model.generator)
    # PyTorch's GRU reads [word; z]; ours has a matrix for each.
    both = arrays["generator.gru.input.weight"]
    arrays["generator.gru.input.weight"] = both[:, : SIZES["embedding"]]
    arrays["generator.drive.weight"] = both[:, SIZES["embedding"] :]
    for name in ["content", "style", "wording"]:
        if hasattr(model, name):
            dense(f"encoder.{name}", getattr(model, name))
    for name in ["join", "output", "query", "cues", "blend", "gate", "leaning"]:
        if hasattr(model, name):
            dense(f"generator.{name}", getattr(model, name))
    for name in ["discriminator", "motivator"]:
        for index, layer in enumerate(getattr(model, name).layers[::2]):
            dense(f"{name}.{index}", layer)
    return arrays


def plain(arrays):
    return {
        name: {"shape": list(array.shape), "data": [float(f"{x:.7g}") for x in array.flatten().tolist()]}
        for name, array in arrays.items()
    }


def case(model, loss_weights, **options):
    weights = under_our_names(model, lambda parameter: parameter.detach())
    for name in ["discriminator", "motivator"]:
        critic = getattr(model, name)
        weights[f"{name}.mean"] = critic.mean.normal_(0, 0.1)
        weights[f"{name}.variance"] = critic.variance.uniform_(0.1, 0.5)
    losses = model(SENTENCES, torch.tensor(STYLES), word_dropout=0, **options)[0]
    sum(loss_weights[name] * loss for name, loss in losses.items()).backward()
    gradients = under_our_names(model, lambda parameter: parameter.grad)
    return {
        "weights": plain(weights),
        "losses": {name: loss.item() for name, loss in losses.items()},
        "gradients": plain({name: value for name, value in gradients.items() if not is_critic(name)}),
    }


torch.manual_seed(0)
cases = {
    "adnet": case(Adnet(**SIZES), Attentive.WEIGHTS),
    "attentive": case(Attentive(**SIZES), Attentive.WEIGHTS, partner_share=1),
    "thorough": case(Attentive(sees_words=True, **SIZES), Attentive.WEIGHTS, partner_share=1),
    "difference": case(PrintedAdnet(**SIZES), Attentive.WEIGHTS),
    "classroom": case(Attentive(sees_words=True, style_of_words=True, **SIZES), Attentive.WEIGHTS, partner_share=1),
}
fixture = {"sizes": SIZES, "sentences": SENTENCES, "styles": STYLES, "cases": cases}
(Path(__file__).parents[1] / "fixtures/whole-step.json").write_text(json.dumps(fixture) + "\n")

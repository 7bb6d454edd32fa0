"""Writes test/fixtures/ops.json: PyTorch's values and gradients for the fused ops and for Adam."""

import json
from pathlib import Path

import torch
import torch.nn.functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

torch.manual_seed(1)
torch.set_default_dtype(torch.float64)


def normal(*shape):
    return torch.randn(*shape).round(decimals=2)


def values(tensor):
    whole = {} if tensor.is_floating_point() else {"dtype": "int32"}
    data = [float(f"{x:.7g}") for x in tensor.flatten().tolist()]
    return {"shape": list(tensor.shape), "data": data, **whole}


def named(tensors):
    return {name: values(tensor) for name, tensor in tensors.items()}


def case(function, inputs, **constants):
    """The output, and the gradients of sum(output cos(index))."""
    output = function(**{name: x.requires_grad_() for name, x in inputs.items()}, **constants)
    if inputs:
        output.backward(torch.arange(output.numel()).double().cos().reshape(output.shape))
    expected = {"output": output, **{name: x.grad for name, x in inputs.items()}}
    return {"inputs": named(inputs), "constants": named(constants), "expected": named(expected)}


def linear(activation):
    inputs = dict(x=normal(2, 2, 3), weight=normal(2, 3), bias=normal(2))
    return case(lambda x, weight, bias: activation(F.linear(x, weight, bias)), inputs)


def gru(direction):
    """One direction of nn.GRU, whose input projection is made the identity."""

    def run(inputs, weight, bias, initial, lengths):
        own = dict(weight_ih=torch.eye(6), bias_ih=torch.zeros(6), weight_hh=weight, bias_hh=bias)
        parameters = {f"{name}_l0{end}": x for name, x in own.items() for end in ("", "_reverse")}
        packed = pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False)
        layer = torch.nn.GRU(6, 2, bidirectional=True)
        states, _ = torch.func.functional_call(layer, parameters, (packed, initial.expand(2, 2, 2)))
        return pad_packed_sequence(states, batch_first=True)[0].chunk(2, -1)[direction]

    inputs = dict(inputs=normal(2, 3, 6), weight=normal(6, 2), bias=normal(6), initial=normal(2, 2))
    return case(run, inputs, lengths=torch.tensor([2, 3]))


def target_log_prob(x, weight, bias, targets):
    return -F.cross_entropy(F.linear(x, weight, bias), targets, ignore_index=-1, reduction="none")


def attention(queries, keys, values, bias, lengths):
    heads = [x.unflatten(-1, (2, -1)).transpose(1, 2) for x in (queries, keys, values)]
    mask = bias.masked_fill(torch.arange(3) >= lengths[:, None, None, None], -torch.inf)
    return F.scaled_dot_product_attention(*heads, mask, scale=0.7).transpose(1, 2).flatten(2)


def layer_norm(x, gain, bias, residual):
    return F.layer_norm(x + residual, gain.shape, gain, bias, eps=0.01)


def likely_words(logits, asked):
    probabilities = logits.softmax(-1)
    best = probabilities.topk(2)
    return torch.cat([best.indices, best.values, probabilities.gather(1, asked)], 1)


def adam():
    """Three clipped AdamW steps on sum(first^2) + sum(second^4)."""
    weights = dict(first=normal(3), second=normal(2, 2))
    start = named(weights)
    first, second = (x.requires_grad_() for x in weights.values())
    optimiser = torch.optim.AdamW([first, second], 0.1, (0.5, 0.9), 1e-3, weight_decay=0.2)
    for _ in range(3):
        optimiser.zero_grad()
        (first.pow(2).sum() + second.pow(4).sum()).backward()
        torch.nn.utils.clip_grad_norm_([first, second], 0.5)
        optimiser.step()
    return {"inputs": start, "expected": named(weights)}


cases = {
    "linear tanh": linear(torch.tanh),
    "linear sigmoid": linear(torch.sigmoid),
    "linear elu": linear(F.elu),
    "linear relu": linear(F.relu),
    "linear gelu": linear(F.gelu),
    "embedding": case(
        lambda table, ids: F.embedding(ids, table),
        dict(table=normal(4, 2)),
        ids=torch.tensor([[3, 0], [3, 1]]),
    ),
    "gru": gru(0),
    "gru reverse": gru(1),
    "targetLogProb": case(
        target_log_prob,
        dict(x=normal(3, 2), weight=normal(5, 2), bias=normal(5)),
        targets=torch.tensor([4, -1, 0]),
    ),
    "attention": case(
        attention,
        dict(
            queries=normal(2, 2, 4),
            keys=normal(2, 3, 4),
            values=normal(2, 3, 4),
            bias=normal(2, 2, 2, 3),
        ),
        lengths=torch.tensor([3, 2]),
    ),
    "crossEntropy": case(
        lambda logits, targets: F.cross_entropy(logits, targets),
        dict(logits=normal(2, 3)),
        targets=torch.tensor([[0, 1, 0], [0.25, 0.25, 0.5]]),
    ),
    "unitLength": case(lambda x: F.normalize(x, dim=-1), dict(x=normal(2, 3))),
    "layerNorm": case(
        layer_norm, dict(x=normal(2, 4), gain=normal(4), bias=normal(4), residual=normal(2, 4))
    ),
    "likelyWords": case(likely_words, {}, logits=normal(2, 5), asked=torch.tensor([[4], [1]])),
}

target = Path(__file__).parent.parent / "fixtures" / "ops.json"
target.write_text(json.dumps({"cases": cases, "adam": adam()}, separators=(",", ":")) + "\n")

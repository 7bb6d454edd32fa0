"""Native PyTorch as a lane of the benchmark: a JSON request a line in, a JSON reply a line out."""

import json
import sys
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn

# The oracle of the whole-step test; a bundle has it beside this file.
sys.path.append(str(Path(__file__).parent / "../../test/oracles"))
import attentive  # noqa: E402


def minimiser(modules, loss_of, rate, clip=None):
    parameters = [one for one in nn.ModuleList(modules).parameters() if one.requires_grad]
    optimiser = torch.optim.Adam(parameters, rate, fused=True)

    def step():
        optimiser.zero_grad()
        loss = loss_of()
        loss.backward()
        if clip:
            nn.utils.clip_grad_norm_(parameters, clip)
        optimiser.step()
        return loss.item()

    return step


def standard(workload):
    vocabulary, embedding, hidden = (workload["sizes"][key] for key in ["vocabulary", "embedding", "hidden"])
    table, output = nn.Embedding(vocabulary, embedding), nn.Linear(hidden, vocabulary)
    encoder, decoder = nn.GRU(embedding, hidden), nn.GRU(embedding, hidden)
    ids, previous = (torch.tensor(workload[key]).T.contiguous() for key in ["sentences", "previous"])

    def loss():
        states = decoder(table(previous), encoder(table(ids))[1])[0]
        return F.cross_entropy(output(states).flatten(0, 1), ids.flatten())

    return minimiser([table, encoder, decoder, output], loss, workload["learningRate"])


def classroom(workload):
    sizes = {key: workload["settings"][f"{key}Size"] for key in ["embedding", "hidden", "content", "style", "critic"]}
    dropout = workload["settings"]["dropout"]
    model = attentive.Attentive(vocabulary=workload["vocabularySize"], styles=2, dropout=dropout, **sizes)
    step = attentive.stepper(model)
    rows = [pair[member] for member in [0, 1] for pair in workload["pairs"]]
    return lambda: step([row["ids"] for row in rows], [row["style"] for row in rows])


def minilm(workload):
    from transformers import AutoModel, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    model = AutoModel.from_pretrained(workload["model"], add_pooling_layer=False)
    ids, labels = torch.tensor(workload["sentences"]), torch.tensor(workload["labels"])

    def pooled():
        return model(ids).last_hidden_state.mean(1)

    if workload["name"] == "minilm-encode":
        return torch.inference_mode()(lambda: pooled().square().mean().item())
    model.train()
    head = nn.Linear(model.config.hidden_size, 2)
    return minimiser([model, head], lambda: F.cross_entropy(head(pooled()), labels), workload["learningRate"], 1)


class Adapted(nn.Module):
    def __init__(self, layer, rank):
        super().__init__()
        self.layer, self.weight = layer, layer.weight
        self.down, self.up = nn.Linear(layer.in_features, rank, False), nn.Linear(rank, layer.out_features, False)
        nn.init.zeros_(self.up.weight)

    def forward(self, x):
        return self.layer(x) + self.up(self.down(x))


def writer(workload):
    """The writing loss, which is all but a hundredth of the step: a padded batch, and the same pieces in the softmax."""
    from transformers import AutoTokenizer, T5ForConditionalGeneration, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    settings = workload["settings"]
    model = T5ForConditionalGeneration.from_pretrained(settings["baseModel"]).eval().requires_grad_(False)
    for module in [*model.encoder.modules(), *model.decoder.modules()]:
        for name, layer in list(module.named_children()):
            if isinstance(layer, nn.Linear):
                setattr(module, name, Adapted(layer, settings["adapterRank"]))
    texts = [sentence["text"] for sentence in workload["corpus"]["sentences"]]
    batch = AutoTokenizer.from_pretrained(settings["baseModel"])(texts, padding=True, return_tensors="pt")
    ids, mask = batch.input_ids, batch.attention_mask
    partners = torch.arange(len(texts)) ^ 1
    pieces = torch.cat([torch.arange(2000), ids.flatten()]).unique()
    output_layer, real = model.lm_head.weight[pieces], mask[partners] > 0

    def loss():
        states = model.encoder(ids, mask).last_hidden_state
        inputs = F.pad(ids[partners], (1, -1))
        written = model.decoder(inputs, encoder_hidden_states=states, encoder_attention_mask=mask, use_cache=False)
        logits = written.last_hidden_state[real] @ output_layer.T
        return F.cross_entropy(logits, torch.searchsorted(pieces, ids[partners][real]))

    return minimiser([model], loss, settings["learningRate"], settings["clip"])


BUILDERS = {
    "standard": standard,
    "classroom": classroom,
    "minilm-step": minilm,
    "minilm-encode": minilm,
    "writer": writer,
}

for line in sys.stdin:
    request = json.loads(line)
    try:
        if entry := request.get("open"):
            torch.manual_seed(1)
            torch.set_num_threads(entry["threads"])
            take_step = BUILDERS[entry["workload"]["name"]](entry["workload"])
            reply = {"device": f"PyTorch {torch.__version__}, {torch.get_num_threads()} threads"}
        else:
            start = time.perf_counter()
            losses = [take_step() for _ in range(request["steps"])]
            ms = 1000 * (time.perf_counter() - start) / len(losses)
            reply = {"ms": ms, "hostMs": ms, "dispatches": None, "loss": losses[-1]}
        text = json.dumps(reply, allow_nan=False)
    except Exception as error:
        text = json.dumps({"error": str(error)})
    print(text, flush=True)

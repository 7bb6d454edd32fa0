"""What Unbraid's GRU models share: the words, the generator's GRU, and greedy writing.

A batch is [sentences, time] ids, padded with -1. Ids from the vocabulary's size up are rare words.
"""

import torch
import torch.nn.functional as F
from saved import as_arrays, each
from tokeniser import Written, is_mark, normalise, parts_of, readable, scan
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

UNKNOWN, START, END, GAP, FIRST_WORD = range(5)
GRU_PARTS = {"input.weight": "weight_ih", "input.bias": "bias_ih", "state.weight": "weight_hh", "state.bias": "bias_hh"}


def pad(rows):
    width = max(map(len, rows))
    return torch.tensor([row + [-1] * (width - len(row)) for row in rows])


def gru(weights, *directions):
    state = {
        f"{theirs}_l0{suffix}": weights[f"{name}.{ours}"]
        for name, suffix in zip(directions, ("", "_reverse"))
        for ours, theirs in GRU_PARTS.items()
    }
    gates, inputs = state["weight_ih_l0"].shape
    layer = nn.GRU(inputs, gates // 3, batch_first=True, bidirectional=len(directions) == 2)
    layer.load_state_dict(state)
    return layer


class Recurrent(nn.Module):
    """A model adds `encoder`, `spaces(source)`, and `code(content, style)` or its own `choices`."""

    def __init__(self, saved):
        super().__init__()
        self.saved, weights = saved, saved.weights
        self.ids = {normalise(word): FIRST_WORD + i for i, word in enumerate(saved.vocabulary)}
        self.embedding = nn.Parameter(weights["words.embedding"])
        self.word_bias = nn.Parameter(weights["words.bias"])
        # PyTorch's GRU reads [word; z], and Unbraid has a matrix for each.
        both = torch.cat([weights["generator.gru.input.weight"], weights["generator.drive.weight"]], 1)
        self.generator = gru({**weights, "generator.gru.input.weight": both}, "generator.gru")
        self.output = saved.linear("generator.output")

    def embed(self, ids):
        return F.embedding(ids.masked_fill((ids < 0) | (ids >= len(self.embedding)), UNKNOWN), self.embedding)

    def read(self, source):
        """The encoder's state at each word, and its last."""
        packed = pack_padded_sequence(self.embed(source), (source >= 0).sum(1), True, enforce_sorted=False)
        states, last = self.encoder(packed)
        return pad_packed_sequence(states, True)[0], torch.cat(list(last), 1)

    def unroll(self, initial, z, previous):
        """The generator's state after each of the `previous` words."""
        inputs = torch.cat([self.embed(previous), z[:, None].expand(-1, previous.shape[1], -1)], 2)
        return self.generator(inputs, initial[None])[0]

    def logits(self, states):
        return F.linear(self.output(states), self.embedding, self.word_bias)

    def choices(self, source, style, previous):
        """For a batch of one: the probability of each word that may come next."""
        states = self.unroll(*self.code(self.spaces(source)[1], style), previous)
        return likeliest(self.logits(states[0, -1]).softmax(0), [END])

    def number(self, words):
        """Each rare word gets an id of its own, by which it can be copied."""
        return [self.ids.get(word, len(self.embedding) + words.index(word)) for word in words]

    def write(self, ids, style):
        source, written = pad([ids + [END]]), []
        while len(written) <= 2 * len(ids) + 3:
            reward = self.saved.settings["wordReward"] * (len(written) < len(ids))
            scores = {
                word: probability.log().item() + reward * (word != END)
                for word, probability in self.choices(source, style[None], pad([[START] + written])).items()
                if word >= FIRST_WORD or (word == END and written)
            }
            best = max(scores, key=scores.get, default=END)
            if best == END:
                break
            written.append(best)
        return written

    @torch.no_grad()
    def encode(self, texts):
        """The `style` and `content` vectors of each text. A baseline's style vector is empty."""

        def spaces(text):
            return [space[0] for space in self.spaces(pad([self.number([t.word for t in scan(text)]) + [END]]))]

        return as_arrays([spaces(text) for text in each(texts)], [len(space) for space in spaces("")])

    @torch.no_grad()
    def rewrite(self, texts, to):
        """Each text in the style named `to`, written greedily."""
        style = self.saved.weights["styles.vectors"][self.saved.style_index(to)]
        return [self.rewrite_one(scan(text), style) for text in each(texts)]

    def rewrite_one(self, tokens, style):
        parts, written = parts_of(tokens, self.saved.settings["maxLength"]), []
        for part in parts:
            words = [token.word for token in part]
            ids = self.number(words)
            own = [self.spell(word, dict(zip(ids, words))) for word in self.write(ids, style)]
            # The model closes each part as a sentence, but in mid-text the source knows better.
            ending = [Written(token.word) for token in part[words_end(part) :]]
            written += own if part is parts[-1] else own[: words_end(own)] + ending
        return readable(written, tokens)

    def spell(self, word, copiable):
        if word >= len(self.embedding):
            return Written(copiable[word])
        spelling = self.saved.vocabulary[word - FIRST_WORD]
        return Written(normalise(spelling), spelling)


def likeliest(probabilities, also):
    """The few words that greedy writing chooses among, by id."""
    best = probabilities.topk(min(1 + FIRST_WORD, len(probabilities))).indices.tolist()
    return {word: probabilities[word] for word in best + also}


def words_end(words):
    return max((i + 1 for i, own in enumerate(words) if not is_mark(own.word)), default=0)

"""Attentive ADNet, as Unbraid trained it. Start with `load(folder)`."""

import sys
from pathlib import Path

import torch
import torch.nn.functional as F

sys.path.insert(0, str(Path(__file__).parent))
from recurrent import END, GAP, START, Recurrent, gru, likeliest, pad
from saved import Saved

SHARPNESS = 12


class Attentive(Recurrent):
    def __init__(self, saved):
        super().__init__(saved)
        self.encoder = gru(saved.weights, "encoder.forward", "encoder.backward")
        self.content = saved.linear("encoder.content")
        self.style = saved.linear("encoder.style")
        self.subwords, self.keep_pull = saved.settings["subwords"], saved.settings["keepPull"]
        self.style_of_words = saved.settings["styleOfWords"]
        for name in ["join", "query", "cues", "blend", "gate"] + ["leaning"] * self.style_of_words:
            self.add_module(name, saved.linear(f"generator.{name}"))

    def remember(self, source):
        """Each sentence's style and content, the words that the content path saw, and the content of each."""
        states, last = self.read(source)
        style = self.style_of(source, states) if self.style_of_words else torch.tanh(self.style(last))
        if self.saved.settings["hiddenShare"] > 0:
            source = pad([self.with_gaps(ids[ids >= 0].tolist()) for ids in source])
            states = self.read(source)[0]
        tokens, present = torch.tanh(self.content(states)), source[..., None] >= 0
        return style, (tokens * present).sum(1) / present.sum(1), source, tokens

    def style_of(self, source, states):
        """Each number is a soft maximum over the words."""
        marks, absent = torch.tanh(self.style(torch.cat([states, self.embed(source)], 2))), source[..., None] < 0
        return ((SHARPNESS * marks).masked_fill(absent, -torch.inf).logsumexp(1) - (~absent).sum(1).log()) / SHARPNESS

    def with_gaps(self, ids):
        """Without pairs, each run of words that give a style away becomes one gap."""
        flags = self.saved.weights["words.hidden"]
        ids = [GAP if word < len(flags) and flags[word] else word for word in ids]
        return [word for word, before in zip(ids, [START] + ids) if not word == before == GAP]

    def spaces(self, source):
        return self.remember(source)[:2]

    def attend(self, content, source, tokens, style, previous):
        """After each of the `previous` words: its attention over the source, and what it has then seen."""
        z = torch.tanh(self.join(torch.cat([content, style], 1)))
        states = self.unroll(z, z, previous)
        scores = self.query(states) @ tokens.transpose(1, 2) / tokens.shape[2] ** 0.5
        scores = scores + torch.einsum("btk,btsk->bts", self.cues(states), cues(source, previous))
        attention = scores.masked_fill(source[:, None] < 0, -1e9).softmax(2)
        values = torch.cat([tokens, self.embed(source)], 2) if self.saved.settings["seesWords"] else tokens
        return attention, torch.cat([states, attention @ values], 2)

    def mixture(self, seen, style):
        """The share that is written and not copied, and the logits of the words that may be written."""
        favoured = self.leaning(style) if self.style_of_words else 0
        return torch.sigmoid(self.gate(seen))[..., 0], self.logits(torch.tanh(self.blend(seen)), favoured)

    def writer(self, source, style):
        _, content, source, tokens = self.remember(source)
        words = source[0].tolist()

        def choices(previous):
            attention, seen = (own[0, -1] for own in self.attend(content, source, tokens, style, previous))
            gate, logits = self.mixture(seen, style[0])
            offers = likeliest(gate * logits.softmax(0), [word for word in words if word < len(logits)])
            for word, share in zip(words, attention):
                offers[word] = offers.get(word, 0) + (1 - gate) * share
            return offers

        return choices


def cues(source, previous):
    """[batch, time, position, 4]: follows the last word, or the one before; distance; already written."""
    time, positions = previous.shape[1], source.shape[1]
    before = F.pad(source[:, :-1], (1, 0), value=START)
    follows = before[:, None] == previous[:, :, None]
    follows_earlier = F.pad(follows[:, :-1, :-1], (1, 0, 1, 0))
    distance = (torch.arange(positions) - torch.arange(time)[:, None]).abs().expand_as(follows)
    times_written = (source[:, None] == previous[:, :, None]).cumsum(1)
    times_earlier = (source[:, :, None] == source[:, None]).tril(-1).sum(2)
    written = (times_written > times_earlier[:, None]) & (source != END)[:, None]
    return torch.stack([3.0 * follows, 1.5 * follows_earlier, -0.2 * distance, -1.0 * written], 3)


def load(folder):
    return Attentive(Saved(folder, "attentive")).eval()

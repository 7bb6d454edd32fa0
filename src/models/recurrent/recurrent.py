"""What Unbraid's GRU models share: the words, the generator's GRU, and greedy writing.

A batch is [sentences, time] ids, padded with -1. Ids from the vocabulary's size up are rare words.
"""

from functools import cache

import torch
import torch.nn.functional as F
from meaning import names_and_numbers, negates
from saved import as_arrays, each
from subwords import cut, joined
from tokeniser import Written, is_mark, normalise, parts_of, readable, scan
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

UNKNOWN, START, END, GAP, FIRST_WORD = range(5)
NEGATION, COMMON_IDS, PLAIN_PRICE = -1, 100, 0.15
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
    """A model adds `encoder`, `spaces(source)`, and `code(content, style)` or its own `writer`."""

    subwords, keep_pull = "none", 0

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
        if self.saved.settings["readsBackwards"] and not self.encoder.bidirectional:
            source = pad([ids[ids >= 0].flip(0).tolist() for ids in source])
        packed = pack_padded_sequence(self.embed(source), (source >= 0).sum(1), True, enforce_sorted=False)
        states, last = self.encoder(packed)
        return pad_packed_sequence(states, True)[0], torch.cat(list(last), 1)

    def unroll(self, initial, z, previous):
        """The generator's state after each of the `previous` words."""
        inputs = torch.cat([self.embed(previous), z[:, None].expand(-1, previous.shape[1], -1)], 2)
        return self.generator(inputs, initial[None])[0]

    def logits(self, states, favoured=0):
        return F.linear(self.output(states) + favoured, self.embedding, self.word_bias)

    def writer(self, source, style):
        """For a batch of one: from the words so far, the probability of each that may come next."""
        code = self.code(self.spaces(source)[1], style)
        return lambda previous: likeliest(self.logits(self.unroll(*code, previous)[0, -1]).softmax(0), [END])

    def number(self, tokens):
        """The id, the surface and the token's place of each subword. A rare one has an id of its own, to be copied by."""
        parts, rare = [], {}
        for place, (word, surface, _) in enumerate(tokens):
            surfaces = {normalise(own): own for own in reversed(cut(surface, self.subwords, self.ids))}
            for piece in cut(word, self.subwords, self.ids):
                number = self.ids.get(piece) or rare.setdefault(piece, len(self.embedding) + len(rare))
                parts.append((number, surfaces.get(piece, piece), place))
        return parts

    def write(self, tokens, style):
        parts = self.number(tokens)
        ids, copiable = [own[0] for own in parts], {own[0]: own[1] for own in reversed(parts)}

        def spell(word):
            spelling = copiable[word] if word >= len(self.embedding) else self.saved.vocabulary[word - FIRST_WORD]
            return Written(normalise(spelling), spelling)

        choices, debt = self.writer(pad([ids + [END]]), style[None]), debt_to(tokens, parts, spell, len(self.embedding))
        written = []
        while len(written) <= 2 * len(ids) + 3:
            reward = self.saved.settings["wordReward"] * (len(written) < len(ids))
            scores = {
                word: probability.log().item() + reward * (word != END) - self.keep_pull * debt(written + [word])
                for word, probability in choices(pad([[START] + written])).items()
                if word >= FIRST_WORD or (word == END and written)
            }
            best = max(scores, key=scores.get, default=END)
            if best == END:
                break
            written.append(best)
        return joined(map(spell, written), tokens)

    @torch.no_grad()
    def encode(self, texts):
        """The `style` and `content` vectors of each text. A baseline's style vector is empty."""

        def spaces(text):
            return [space[0] for space in self.spaces(pad([[own[0] for own in self.number(scan(text))] + [END]]))]

        return as_arrays([spaces(text) for text in each(texts)], [len(space) for space in spaces("")])

    @torch.no_grad()
    def rewrite(self, texts, to):
        """Each text in the style named `to`, written greedily. A long one goes part by part."""
        style = self.saved.weights["styles.vectors"][self.saved.style_index(to)]

        def rewritten(tokens):
            parts, written = parts_of(tokens, self.saved.settings["maxLength"]), []
            for part in parts:
                own = self.write(part, style)
                # The model closes each part as a sentence, but in mid-text the source knows better.
                ending = [Written(token.word) for token in part[words_end(part) :]]
                written += own if part is parts[-1] else own[: words_end(own)] + ending
            return readable(written, tokens)

        return [rewritten(scan(text)) for text in each(texts)]


def debt_to(tokens, parts, spell, first_rare):
    """What a draft owes for the words that it should keep and has passed by, in units of one lost name."""
    fixed = names_and_numbers(tokens)

    @cache
    def key_of(word):
        return NEGATION if negates(spell(word).word) else word

    def price(word, surface, place):
        if key_of(word) == NEGATION or fixed[place]:
            return 1
        return 0 if is_mark(surface) else 1 if word >= first_rare else PLAIN_PRICE * (word >= COMMON_IDS)

    prices = [price(*part) for part in parts]

    def debt(written):
        unwritten, reached, added = [key_of(own[0]) for own in parts], len(parts) * (END in written), 0
        for key in (key_of(word) for word in written if word != END):
            if key not in unwritten:
                added += key == NEGATION
                continue
            place = unwritten.index(key)
            unwritten[place], reached = None, reached if key == NEGATION else max(reached, place)
        return added + sum(own for own, key in zip(prices[:reached], unwritten) if key is not None)

    return debt


def likeliest(probabilities, also):
    """The few words that greedy writing chooses among, by id."""
    best = probabilities.topk(min(1 + FIRST_WORD, len(probabilities))).indices.tolist()
    return {word: probabilities[word] for word in best + also}


def words_end(words):
    return max((i + 1 for i, own in enumerate(words) if not is_mark(own.word)), default=0)

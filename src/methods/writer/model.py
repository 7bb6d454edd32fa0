"""ADNet on T5, as Unbraid trained it. Start with `load(folder)`."""

import sys
from pathlib import Path

import regex
import torch
import torch.nn.functional as F
from transformers import AutoTokenizer, T5ForConditionalGeneration

sys.path.insert(0, str(Path(__file__).parent))
from saved import Saved, as_arrays, each
from spelling import END, Speller, sentences_of, starting_like, text_of, untokenised, with_emoji
from tokeniser import parts_of, scan

START, MOST_PIECES, STEERING, REPEAT_COST = 0, 512, 0.1, 30


class Writer(torch.nn.Module):
    def __init__(self, saved, base=None):
        super().__init__()
        self.saved, weights = saved, saved.weights
        source = saved.pretrained(saved.settings["baseModel"], base)
        self.speller = Speller(AutoTokenizer.from_pretrained(**source))
        self.t5 = T5ForConditionalGeneration.from_pretrained(**source, dtype=torch.float32)
        for name, layer in self.t5.named_modules():
            if f"{name}.up" in weights:
                layer.weight.data = layer.weight.data + weights[f"{name}.up"] @ weights[f"{name}.down"]
        self.style = saved.linear("head.style")
        self.content = saved.linear("head.content")
        self.steering = torch.nn.Parameter(weights["head.steering"])
        self.tokens_of = untokenised if saved.counters["tokenised"] else scan
        # Without pairs, the content path does not see the words that give a style away.
        self.hidden, self.hides = set(saved.vocabulary), saved.settings["hiddenShare"] > 0

    def read(self, whole, seen):
        """One sentence's style, its content, and the state of each piece."""
        states = self.t5.encoder(torch.tensor([seen])).last_hidden_state[0]
        of_whole = self.t5.encoder(torch.tensor([whole])).last_hidden_state[0] if self.hides else states
        style = torch.tanh(self.style(normed(of_whole)).max(0).values)
        return style, torch.tanh(self.content(normed(states.mean(0)))), states

    def write(self, whole, seen, wanted, allowed):
        """The decoder is steered by the wanted style and its difference from the source's own."""
        style, _, states = self.read(whole, seen)
        change = wanted if self.hides else wanted - style
        steered = (states + self.steering @ (STEERING * torch.cat([wanted, change])))[None]
        written = []
        while len(written) < 2 * len(seen) + 16:
            step = self.t5(encoder_outputs=(steered,), decoder_input_ids=torch.tensor([[START] + written]))
            logits, places = step.logits[0, -1, allowed].topk(2)
            reward = self.saved.settings["wordReward"] * (len(written) + 1 < len(seen))
            scores = {}
            for logit, piece in zip(logits.tolist(), (allowed[place] for place in places)):
                repeats = piece in self.speller.placeholders and written.count(piece) >= seen.count(piece)
                if piece != END or written:
                    scores[piece] = logit + reward * (piece != END) - REPEAT_COST * repeats
            best = max(scores, key=scores.get)
            if best == END:
                return written
            written.append(best)
        return None  # It was going round in circles.

    def source_of(self, tokens, held):
        return self.speller.read(tokens, held), self.speller.read(tokens, held, self.hidden)

    @torch.no_grad()
    def encode(self, texts):
        """The `style` and `content` vectors of each text."""
        sources = (self.source_of(self.tokens_of(text)[:MOST_PIECES], []) for text in each(texts))
        spaces = [self.read(whole[:MOST_PIECES], seen[:MOST_PIECES])[:2] for whole, seen in sources]
        return as_arrays(spaces, [self.style.out_features, self.content.out_features])

    @torch.no_grad()
    def rewrite(self, texts, to):
        """Each text in the style named `to`, written greedily. A long one goes part by part."""
        # A whole style has no leaning, so `head.leaning` is not needed.
        wanted = self.saved.weights["styles.vectors"][self.saved.style_index(to)]

        def rewritten(tokens):
            sentences = sentences_of(tokens)
            wholes = sentences if len(sentences) > self.saved.counters["mostSentences"] else [tokens]
            parts = [part for whole in wholes for part in parts_of(whole, 2 * self.saved.settings["maxLength"])]
            return "".join(" " * part[0].space_before + self.rewrite_part(part, wanted) for part in parts).strip()

        return [rewritten(self.tokens_of(text)) for text in each(texts)]

    def rewrite_part(self, typed, wanted):
        speller, habits, source = self.speller, self.saved.counters, text_of(typed).strip()
        tokens, restore = speller.without_accents(typed)
        held = speller.held_of(tokens)
        whole, seen = self.source_of(tokens, held)
        words = sum(bool(regex.search(r"[\p{L}\p{N}]", own.word)) and speller.can_spell(own.surface) for own in tokens)
        if words < max(1, min(2, habits["fewestWords"])) or len(held) > len(speller.placeholders) or len(whole) > MOST_PIECES:
            return source
        # It writes the pieces of its corpus, and those of the source in either case.
        forms = [form for word, _, _ in tokens for form in (word, word[0].upper() + word[1:]) if speller.can_spell(form)]
        allowed = {*self.saved.weights["lexicon.pieces"].long().tolist(), *whole}.union(*map(speller.pieces, forms))
        ids = self.write(whole, seen, wanted, sorted(allowed))
        if ids is None:
            return source
        text = restore(regex.sub(" +", " ", speller.spell(ids, held)))
        text = text if habits["emojiIsStyle"] else with_emoji(text, held, tokens)
        return text if habits["caseIsStyle"] else starting_like(source, text)


def normed(x):
    return F.layer_norm(x, x.shape[-1:])


def load(folder, base=None):
    """`base` is T5's folder, if that is not where the run found it."""
    return Writer(Saved(folder, "writer"), base).eval()

"""The split encoder (Dave 2021), as Unbraid trained it. It does not write. Start with `load(folder)`."""

import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from transformers import AutoConfig, AutoModel, AutoTokenizer

sys.path.insert(0, str(Path(__file__).parent))
from saved import Saved, as_arrays, each

# XLNet has no limit of its own, but was trained on no more.
MOST_TOKENS = 512


class SplitEncoder(torch.nn.Module):
    def __init__(self, saved, base=None):
        super().__init__()
        settings, weights = saved.settings, dict(saved.weights)
        source = saved.pretrained(settings["encoder"], base)
        config = AutoConfig.from_pretrained(**source)
        self.tokeniser = AutoTokenizer.from_pretrained(**source)
        self.encoder = AutoModel.from_pretrained(**source, dtype=torch.float32)
        self.layers = min(settings["encoderLayers"] or config.num_hidden_layers, config.num_hidden_layers)
        self.most_tokens = config.max_position_embeddings if config.max_position_embeddings > 0 else MOST_TOKENS
        self.head = saved.linear("head")
        style_size = settings["styleWidth"] or config.hidden_size // 2
        self.sizes = [style_size, self.head.out_features - style_size]
        self.bounded = settings["objective"] == "bounded"

        # The run holds only what trained, and of the word table only the rows of its corpus.
        with torch.no_grad():
            for name, parameter in self.encoder.named_parameters():
                if name in weights:
                    is_table = parameter is self.encoder.get_input_embeddings().weight
                    parameter[weights["word_ids"].long() if is_table else ...] = weights[name]

    def forward(self, text):
        """Equation 3.1, for one sentence: the mean state, through a linear layer, cut in two."""
        inputs = self.tokeniser([text], truncation=True, max_length=self.most_tokens, return_token_type_ids=True, return_tensors="pt")
        states = self.encoder(**inputs, output_hidden_states=True).hidden_states[self.layers][0]
        style, content = self.head(states.mean(0)).split(self.sizes)
        return style, F.normalize(content, dim=0) if self.bounded else content

    @torch.no_grad()
    def encode(self, texts):
        """The `style` and `content` vectors of each text."""
        return as_arrays([self(text) for text in each(texts)], self.sizes)


def load(folder, base=None):
    """`base` is the pretrained encoder's folder, if that is not where the run found it."""
    return SplitEncoder(Saved(folder, "split-encoder"), base).eval()

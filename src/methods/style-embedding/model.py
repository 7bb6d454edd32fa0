"""The style-embedding baseline (Fu et al. 2018), as Unbraid trained it. Start with `load(folder)`."""

import sys
from pathlib import Path

import torch

sys.path.insert(0, str(Path(__file__).parent))
from recurrent import Recurrent, gru
from saved import Saved


class StyleEmbedding(Recurrent):
    def __init__(self, saved):
        super().__init__(saved)
        self.encoder = gru(saved.weights, "encoder.gru")

    def spaces(self, source):
        """A style has a learned vector, and a sentence none."""
        h = self.read(source)[1]
        return h[:, :0], h

    def code(self, content, style):
        return content, torch.cat([content, style], 1)


def load(folder):
    return StyleEmbedding(Saved(folder, "style-embedding")).eval()

"""ADNet (Romanov et al. 2019), as Unbraid trained it. Start with `load(folder)`."""

import sys
from pathlib import Path

import torch

sys.path.insert(0, str(Path(__file__).parent))
from recurrent import Recurrent, gru
from saved import Saved


class Adnet(Recurrent):
    def __init__(self, saved):
        super().__init__(saved)
        self.encoder = gru(saved.weights, "encoder.gru")
        self.content = saved.linear("encoder.content")
        self.style = saved.linear("encoder.style")
        self.join = saved.linear("generator.join")

    def spaces(self, source):
        """f = tanh(W_f h + b_f) and m = tanh(W_m h + b_m)"""
        h = self.read(source)[1]
        return torch.tanh(self.style(h)), torch.tanh(self.content(h))

    def code(self, content, style):
        """z = tanh(W_z [m; f] + b) is the generator's first state, and its input at every step."""
        z = torch.tanh(self.join(torch.cat([content, style], 1)))
        return z, z


def load(folder):
    return Adnet(Saved(folder, "adnet")).eval()

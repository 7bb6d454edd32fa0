"""A plain autoencoder, as Unbraid trained it. It knows no styles. Start with `load(folder)`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
from recurrent import Recurrent, gru
from saved import Saved


class Seq2Seq(Recurrent):
    def __init__(self, saved):
        super().__init__(saved)
        self.encoder = gru(saved.weights, "encoder.gru")

    def spaces(self, source):
        h = self.read(source)[1]
        return h[:, :0], h

    def code(self, content, style):
        return content, content


def load(folder):
    return Seq2Seq(Saved(folder, "seq2seq")).eval()

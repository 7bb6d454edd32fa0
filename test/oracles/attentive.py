"""The losses of ADNet and attentive ADNet, on the models that Unbraid exports to PyTorch.

They are the oracle for a whole step, and the benchmark's peer. A batch is a list of id lists and their styles.
"""

import runpy
import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn

SOURCE = next(folder / "src" for folder in Path(__file__).resolve().parents if (folder / "src").is_dir())
sys.path += [str(SOURCE / folder) for folder in ("text", "models", "models/recurrent")]
from recurrent import COMMON_IDS, END, GRU_PARTS, START, UNKNOWN, pad
from saved import Saved


def exported(method, name):
    return runpy.run_path(str(SOURCE / "methods" / method / "model.py"))[name]


class Untrained(Saved):
    """Stands in for an exported folder, with PyTorch's first values. `layers` gives inputs and outputs."""

    def __init__(self, vocabulary, embedding, hidden, content, style, grus, layers=(), **settings):
        self.vocabulary, self.settings = [], dict(hiddenShare=0, subwords="none", keepPull=0, readsBackwards=False, **settings)
        self.weights = {"words.embedding": 0.3 * torch.randn(vocabulary, embedding), "words.bias": torch.zeros(vocabulary)}
        for name, size in {**grus, "generator.gru": hidden}.items():
            gru = nn.GRU(embedding, size)
            self.weights |= {f"{name}.{ours}": getattr(gru, f"{theirs}_l0").data for ours, theirs in GRU_PARTS.items()}
        self.weights["generator.drive.weight"] = nn.Linear(hidden, 3 * hidden).weight.data
        shared = {"encoder.content": (hidden, content), "encoder.style": (hidden, style)}
        shared |= {"generator.join": (content + style, hidden), "generator.output": (hidden, embedding)}
        for name, shape in {**shared, **dict(layers)}.items():
            self.weights |= {f"{name}.{part}": value for part, value in nn.Linear(*shape).state_dict().items()}


class Critic(nn.Module):
    def __init__(self, size, width, styles):
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(size, width), nn.ELU(), nn.Linear(width, width), nn.ELU(), nn.Linear(width, styles)
        )
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("variance", torch.ones(size))

    def forward(self, x):
        return self.layers((x - self.mean) * torch.rsqrt(self.variance + 1e-5))

    def settle(self, x):
        offsets = x - self.mean
        self.mean += 0.1 * offsets.mean(0)
        self.variance += 0.1 * (offsets.square().mean(0) - self.variance)


class DifferenceCritic(Critic):
    """The paper's, which reads its vectors as they are."""

    def forward(self, x):
        return self.layers(x)

    def loss(self, x, labels):
        """L_D = E_a[D(m)] - E_b[D(m)], with each style in turn as b and the others as a."""
        scores = self(x).T
        return torch.stack([d[labels != k].mean() - d[labels == k].mean() for k, d in enumerate(scores)]).mean()


class Training:
    """What training adds to either model: dropout and the critics."""

    def add_critics(self, content, style, critic, styles, dropout=0.0, kind=Critic, **_):
        self.drop = nn.Dropout(dropout)
        self.discriminator, self.motivator = kind(content, critic, styles), kind(style, critic, styles)

    def embed(self, ids):
        return self.drop(super().embed(ids))

    def log_prob(self, logits, ids):
        return -F.cross_entropy(logits, ids.masked_fill(ids >= len(self.embedding), UNKNOWN), reduction="none")

    def critic_terms(self, content, style, labels):
        return {
            "adversarial": -F.log_softmax(self.discriminator(content), 1).mean(),
            "motivation": F.cross_entropy(self.motivator(style), labels),
        }


def prompt(target, word_dropout):
    dropped = torch.rand(target.shape) < word_dropout
    return F.pad(target.masked_fill(dropped, UNKNOWN)[:, :-1], (1, 0), value=START)


class Adnet(Training, exported("adnet", "Adnet")):
    def __init__(self, vocabulary, embedding, hidden, content, style, **rest):
        super().__init__(Untrained(vocabulary, embedding, hidden, content, style, {"encoder.gru": hidden}))
        self.add_critics(content, style, **rest)

    def forward(self, sentences, labels, word_dropout=0.2):
        ids = pad([s + [END] for s in sentences])
        style, content = self.spaces(ids)
        states = self.unroll(*self.code(content, style), prompt(ids, word_dropout))
        reconstruction = -self.log_prob(self.logits(states[ids >= 0]), ids[ids >= 0]).mean()
        return {"reconstruction": reconstruction, **self.critic_terms(content, style, labels)}, content, style


class PrintedAdnet(Adnet):
    """Sections 4.2 and 4.3: L_adv = -L_D and L_motiv = L_M."""

    def __init__(self, **sizes):
        super().__init__(**sizes, kind=DifferenceCritic)

    def critic_terms(self, content, style, labels):
        return {
            "adversarial": -self.discriminator.loss(content, labels),
            "motivation": self.motivator.loss(style, labels),
        }


class Attentive(Training, exported("attentive", "Attentive")):
    WEIGHTS = dict(reconstruction=1, adversarial=0.3, motivation=1, focus=1, contrast=0.3, distance=1, wording=0.5)

    def __init__(self, vocabulary, embedding, hidden, content, style, sees_words=False, style_of_words=False, **rest):
        seen = hidden + content + sees_words * embedding
        layers = dict(query=(hidden, content), cues=(hidden, 4), blend=(seen, hidden), gate=(seen, 1), leaning=(style, embedding))
        layers = {f"generator.{name}": shape for name, shape in layers.items()}
        layers["encoder.style"] = (hidden + style_of_words * embedding, style)
        grus = {"encoder.forward": hidden // 2, "encoder.backward": hidden // 2}
        settings = dict(seesWords=sees_words, styleOfWords=style_of_words)
        super().__init__(Untrained(vocabulary, embedding, hidden, content, style, grus, layers, **settings))
        self.add_critics(content, style, **rest)
        nn.init.ones_(self.cues.bias)
        if style_of_words:
            self.wording = nn.Linear(style, COMMON_IDS)

    def forward(self, sentences, labels, word_dropout=0.1, partner_share=0.8):
        rows = len(sentences)
        style, content, source, tokens = self.remember(pad([s + [END] for s in sentences]))

        own = torch.arange(rows)
        wanted = torch.where(torch.rand(rows) < partner_share, own.roll(rows // 2), own)
        alike = labels[wanted, None] == labels[None]
        lots = torch.rand(rows, rows).masked_fill(~alike, -1)
        drawn = (alike & (lots >= lots.topk(min(10, rows)).values[:, -1:])).float()
        given = drawn @ style / drawn.sum(1, keepdim=True)

        target = source[wanted]
        real, matches = target >= 0, source[:, None] == target[:, :, None]
        attention, seen = self.attend(content, source, tokens, given, prompt(target, word_dropout))
        gate, logits = self.mixture(self.drop(seen[real]), given[real.nonzero()[:, 0]])
        writable = ((target < len(self.embedding)) | ~matches.any(2))[real]
        written = self.log_prob(logits, target[real]).exp() * writable
        probability = gate * written + (1 - gate) * (attention * matches).sum(2)[real]

        first, second = F.normalize(content).chunk(2)
        cosines, truth = first @ second.T / 0.1, torch.arange(rows // 2)
        first, second = F.normalize(content - content.mean(0)).chunk(2)
        peers = (labels[:, None] == labels[None]).float()
        within = style - peers @ style / peers.sum(1, keepdim=True)
        losses = {
            "reconstruction": -(probability + 1e-9).log().mean(),
            **self.critic_terms(content, style, labels),
            "focus": within.square().sum() / (style - style.mean(0)).square().sum(),
            "contrast": (F.cross_entropy(cosines, truth) + F.cross_entropy(cosines.T, truth)) / 2,
            "distance": (first - second).square().sum(1).mean(),
        }
        if self.style_of_words:
            guesses = self.wording(2 * given).log_softmax(1)
            lacking = [[w for w in sentences[t] if w not in sentences[t - rows // 2]] or [END] for t in wanted.tolist()]
            losses["wording"] = -torch.stack([guess[words].mean() for guess, words in zip(guesses, lacking)]).mean()
        return losses, content, style


def is_critic(name):
    return name.startswith(("discriminator", "motivator"))


def stepper(model):
    """Gives a function that takes both stages of a classroom step and returns the reconstruction loss."""
    ours = [p for name, p in model.named_parameters() if not is_critic(name)]
    theirs = [p for name, p in model.named_parameters() if is_critic(name)]
    optimiser = torch.optim.Adam(ours, 5e-3, fused=True)
    critic_optimiser = torch.optim.Adam(theirs, 1e-3, betas=(0.5, 0.999), fused=True)

    def step(sentences, styles):
        labels = torch.tensor(styles)
        losses, content, style = model(sentences, labels)
        optimiser.zero_grad()
        sum(model.WEIGHTS[name] * loss for name, loss in losses.items()).backward(inputs=ours)
        nn.utils.clip_grad_norm_(ours, 5)
        optimiser.step()

        tasks = [(model.discriminator, content.detach()), (model.motivator, style.detach())]
        critic_optimiser.zero_grad()
        sum(F.cross_entropy(critic(x), labels) for critic, x in tasks).backward()
        critic_optimiser.step()
        for critic, x in tasks:
            critic.settle(x)
        return losses["reconstruction"].item()

    return step

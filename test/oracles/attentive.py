"""ADNet and attentive ADNet in plain PyTorch: the oracle for a whole step, and the benchmark's peer.

A batch is a list of id lists and a list of styles. Ids from the vocabulary's size up are rare words.
"""

import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

UNKNOWN, START, END = 0, 1, 2


def pad(rows):
    width = max(map(len, rows))
    return torch.tensor([row + [-1] * (width - len(row)) for row in rows])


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


class Base(nn.Module):
    """What the two models share: the tied embedding, both heads, the generator's GRU and the critics."""

    def __init__(self, vocabulary, embedding, hidden, content, style, critic, styles, dropout=0.0):
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.embedding = nn.Parameter(0.3 * torch.randn(vocabulary, embedding))
        self.word_bias = nn.Parameter(torch.zeros(vocabulary))
        self.content = nn.Linear(hidden, content)
        self.style = nn.Linear(hidden, style)
        self.join = nn.Linear(content + style, hidden)
        self.generator = nn.GRU(embedding + hidden, hidden, batch_first=True)
        self.output = nn.Linear(hidden, embedding)
        self.discriminator = Critic(content, critic, styles)
        self.motivator = Critic(style, critic, styles)

    def known(self, ids):
        return ids.masked_fill((ids < 0) | (ids >= len(self.embedding)), UNKNOWN)

    def read(self, ids):
        lengths = (ids >= 0).sum(1)
        vectors = self.drop(F.embedding(self.known(ids), self.embedding))
        states, last = self.encoder(pack_padded_sequence(vectors, lengths, True, enforce_sorted=False))
        return pad_packed_sequence(states, True)[0], torch.cat(list(last), 1)

    def unroll(self, content, style, previous, word_dropout):
        z = torch.tanh(self.join(torch.cat([content, style], 1)))
        dropped = (torch.rand(previous.shape) < word_dropout) & (previous != START)
        vectors = self.drop(F.embedding(self.known(previous).masked_fill(dropped, UNKNOWN), self.embedding))
        inputs = torch.cat([vectors, z[:, None].expand(-1, previous.shape[1], -1)], 2)
        return self.generator(inputs, z[None])[0]

    def log_prob(self, states, ids, favoured=0):
        logits = F.linear(self.output(states) + favoured, self.embedding, self.word_bias)
        return -F.cross_entropy(logits, self.known(ids), reduction="none")

    def critic_terms(self, content, style, labels):
        return {
            "adversarial": -F.log_softmax(self.discriminator(content), 1).mean(),
            "motivation": F.cross_entropy(self.motivator(style), labels),
        }


class Adnet(Base):
    def __init__(self, **sizes):
        super().__init__(**sizes)
        self.encoder = nn.GRU(sizes["embedding"], sizes["hidden"], batch_first=True)

    def forward(self, sentences, labels, word_dropout=0.2):
        ids = pad([s + [END] for s in sentences])
        last = self.read(ids)[1]
        content, style = torch.tanh(self.content(last)), torch.tanh(self.style(last))
        states = self.unroll(content, style, pad([[START] + s for s in sentences]), word_dropout)
        reconstruction = -self.log_prob(states[ids >= 0], ids[ids >= 0]).mean()
        return {"reconstruction": reconstruction, **self.critic_terms(content, style, labels)}, content, style


class PrintedAdnet(Adnet):
    """Sections 4.2 and 4.3: L_adv = -L_D and L_motiv = L_M."""

    def __init__(self, **sizes):
        super().__init__(**sizes)
        self.discriminator = DifferenceCritic(sizes["content"], sizes["critic"], sizes["styles"])
        self.motivator = DifferenceCritic(sizes["style"], sizes["critic"], sizes["styles"])

    def critic_terms(self, content, style, labels):
        return {
            "adversarial": -self.discriminator.loss(content, labels),
            "motivation": self.motivator.loss(style, labels),
        }


class Attentive(Base):
    WEIGHTS = dict(reconstruction=1, adversarial=0.3, motivation=1, focus=1, contrast=0.3, distance=1, wording=0.5)
    COMMON_IDS = 100

    def __init__(self, sees_words=False, style_of_words=False, **sizes):
        super().__init__(**sizes)
        hidden, content = sizes["hidden"], sizes["content"]
        seen = hidden + content + sees_words * sizes["embedding"]
        self.encoder = nn.GRU(sizes["embedding"], hidden // 2, batch_first=True, bidirectional=True)
        self.query = nn.Linear(hidden, content)
        self.cues = nn.Linear(hidden, 4)
        nn.init.ones_(self.cues.bias)
        self.blend = nn.Linear(seen, hidden)
        self.gate = nn.Linear(seen, 1)
        self.sees_words, self.style_of_words = sees_words, style_of_words
        if style_of_words:
            self.style = nn.Linear(hidden + sizes["embedding"], sizes["style"])
            self.leaning = nn.Linear(sizes["style"], sizes["embedding"])
            self.wording = nn.Linear(sizes["style"], self.COMMON_IDS)

    def forward(self, sentences, labels, word_dropout=0.1, partner_share=0.8):
        rows = len(sentences)
        source = pad([s + [END] for s in sentences])
        states, last = self.read(source)
        tokens = torch.tanh(self.content(states))
        present = source >= 0
        content = (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True)
        if self.style_of_words:
            marks = torch.tanh(self.style(torch.cat([states, F.embedding(self.known(source), self.embedding)], 2)))
            total = (12 * marks).masked_fill(~present[..., None], -torch.inf).logsumexp(1)
            style = (total - present.sum(1, keepdim=True).log()) / 12
        else:
            style = torch.tanh(self.style(last))

        own = torch.arange(rows)
        wanted = torch.where(torch.rand(rows) < partner_share, own.roll(rows // 2), own)
        alike = labels[wanted, None] == labels[None]
        lots = torch.rand(rows, rows).masked_fill(~alike, -1)
        drawn = (alike & (lots >= lots.topk(min(10, rows)).values[:, -1:])).float()
        given = drawn @ style / drawn.sum(1, keepdim=True)

        target = source[wanted]
        previous = F.pad(target[:, :-1], (1, 0), value=START)
        written = self.unroll(content, given, previous, word_dropout)
        scores = self.query(written) @ tokens.transpose(1, 2) / tokens.shape[2] ** 0.5
        scores = scores + torch.einsum("btk,btsk->bts", self.cues(written), cues(source, previous))
        attention = scores.masked_fill(~present[:, None], -1e9).softmax(2)

        context = attention @ tokens
        if self.sees_words:
            context = torch.cat([context, attention @ F.embedding(self.known(source), self.embedding)], 2)

        real = target >= 0
        matches = source[:, None] == target[:, :, None]
        seen = self.drop(torch.cat([written, context], 2)[real])
        gate = torch.sigmoid(self.gate(seen))[:, 0]
        writable = ((target < len(self.embedding)) | ~matches.any(2))[real]
        favoured = self.leaning(given)[real.nonzero()[:, 0]] if self.style_of_words else 0
        from_vocabulary = self.log_prob(self.drop(torch.tanh(self.blend(seen))), target[real], favoured).exp() * writable
        probability = gate * from_vocabulary + (1 - gate) * (attention * matches).sum(2)[real]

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

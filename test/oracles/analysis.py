"""Writes test/fixtures/analysis.json from scikit-learn, SciPy and sacrebleu. Run from the root."""
import json
import subprocess

import numpy as np
import sacrebleu
from scipy.spatial.distance import cosine, pdist, squareform
from scipy.stats import binomtest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import TSNE, _t_sne, trustworthiness
from sklearn.metrics import accuracy_score, f1_score, v_measure_score
from sklearn.neighbors import kneighbors_graph
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

DUMP = """
import { CLOUDS } from './test/math/clouds.ts';
console.log(JSON.stringify(CLOUDS, (_, value) => ArrayBuffer.isView(value) ? [...value] : value));
"""
dumped = subprocess.check_output(["node", "--import", "tsx", "--input-type=module", "-e", DUMP])
clouds = {
    name: (np.reshape(c["vectors"]["data"], (-1, c["vectors"]["size"])), np.array(c["labels"]))
    for name, c in json.loads(dumped).items()
}


def rounded(array):
    return [float(f"{x:.6g}") for x in np.ravel(array)]


def probes(x, y):
    at = 2 * len(x) // 3
    z = StandardScaler().fit(x[:at]).transform(x)
    linear = LogisticRegression(tol=1e-8, max_iter=1000).fit(z[:at], y[:at])
    mlps = [
        MLPClassifier(early_stopping=early, random_state=0, max_iter=300).fit(z[:at], y[:at])
        for early in (True, False)
    ]
    return {
        "probabilities": rounded(linear.predict_proba(z[at : at + 5])),
        "linear": linear.score(z[at:], y[at:]),
        "mlp": max(mlp.score(z[at:], y[at:]) for mlp in mlps),
    }


def clustering(x, y):
    means = KMeans(len(set(y)), n_init=10, random_state=0, tol=0).fit(x)
    return {
        "inertia": means.inertia_,
        "vMeasure": v_measure_score(y, means.labels_),
        "vMeasureOfSign": v_measure_score(y, x[:, 0] > 2),
    }


def tsne_gradient(x):
    """At the first two dimensions, with the perplexity that 60 points get."""
    perplexity = (len(x) - 1) / 3
    p = _t_sne._joint_probabilities(squareform(pdist(x, "sqeuclidean")), perplexity, 0)
    return rounded(_t_sne._kl_divergence(x[:, :2].ravel(), p, 1, len(x), 2)[1])


def tsne_quality(x):
    tsne = TSNE(random_state=0).fit(x)
    graph = kneighbors_graph(x, 91, mode="distance")
    graph.data **= 2
    p = _t_sne._joint_probabilities_nn(graph, 30, 0)
    return {
        "divergence": float(tsne.kl_divergence_),
        "trustworthiness": trustworthiness(x, tsne.embedding_, n_neighbors=10),
        "pairs": int(p.nnz // 2),
        "entropy": float(-(p.data * np.log(p.data)).sum()),
    }


def erasure(x, y):
    """Theorem 4.2 of Belrose et al., as printed."""
    offsets = x - x.mean(0)
    values, axes = np.linalg.eigh(offsets.T @ offsets / len(x))
    whiten = axes @ np.diag(values**-0.5) @ axes.T
    cross = whiten @ offsets.T @ np.eye(y.max() + 1)[y]
    projection = np.linalg.inv(whiten) @ cross @ np.linalg.pinv(cross, 1e-8) @ whiten
    return rounded((x - offsets @ projection.T)[:3])


def bleu():
    random = np.random.default_rng(0)

    def edited(words):
        return " ".join(w if random.random() < 0.85 else "x" for w in words if random.random() < 0.9)

    sources = [random.choice(list("abcdefg"), random.integers(2, 14)) for _ in range(30)]
    rewrites, *references = [[edited(words) for words in sources] for _ in range(4)]
    scores = [
        sacrebleu.corpus_bleu(rewrites, references[:count], tokenize="none", smooth_method="none").score
        for count in (1, 2, 3)
    ]
    human = sacrebleu.corpus_bleu(references[0], references[1:], tokenize="none", smooth_method="none")
    return {"rewrites": rewrites, "references": references, "scores": scores, "firstAgainstOthers": human.score}


def preservation():
    """Fu et al.'s measure. "whilom" has no vector, and marks do not count."""
    words = "the king sees gold a dog finds bread".split()
    table = dict(zip(words, np.random.default_rng(0).normal(size=(len(words), 5)).round(2).tolist()))

    def likeness(*texts):
        vectors = [np.array([table[w] for w in text.split() if w in table]) for text in texts]
        return 1 - cosine(*(np.hstack([v.min(0), v.mean(0), v.max(0)]) for v in vectors))

    sources = ["the king sees gold .", "a dog finds bread"]
    rewrites = ["the whilom king finds gold", "a dog sees the bread !"]
    return {
        "table": table,
        "sources": sources,
        "rewrites": rewrites,
        "likeness": np.mean([likeness(*pair) for pair in zip(sources, rewrites)]),
        "floor": likeness(*sources),
    }


def detection(x, y):
    """Each row's halves are a pair's two vectors; C is the one that the test finds chosen."""
    u, v = np.split(x / 4, 2, axis=1)
    features = np.hstack([abs(u - v), u * v])
    results = {}
    for c in (0.5, 1, 2, 4, 8, 16, 32):
        model = LogisticRegression(C=c, tol=1e-8, max_iter=5000).fit(features[:1000], y[:1000])
        guesses = model.predict(features[1000:])
        results[c] = [accuracy_score(y[1000:], guesses), f1_score(y[1000:], guesses)]
    return results


fixture = {
    "probes": {name: probes(*clouds[name]) for name in ("two", "four", "xor")},
    "clustering": {name: clustering(*clouds[name]) for name in ("map", "four")},
    "tsneGradient": tsne_gradient(clouds["small"][0]),
    "principalPlane": rounded(PCA(2).fit_transform(clouds["small"][0])),
    "tsne": tsne_quality(clouds["map"][0]),
    "erasure": {name: erasure(*clouds[name]) for name in ("two", "four")},
    "wilson": [[k, n, *binomtest(k, n).proportion_ci(method="wilson")] for k, n in ((0, 9), (7, 20), (840, 1000))],
    "bleu": bleu(),
    "preservation": preservation(),
    "detection": detection(*clouds["two"]),
}
with open("test/fixtures/analysis.json", "w") as file:
    json.dump(fixture, file)

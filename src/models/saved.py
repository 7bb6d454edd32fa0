"""What Unbraid exported beside this file."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file


class Saved:
    def __init__(self, folder, method):
        about = json.loads((Path(folder) / "run.json").read_text(encoding="utf-8"))
        self.settings, self.styles, self.vocabulary = about["settings"], about["styles"], about["vocabulary"]
        if self.settings["method"] != method:
            # Python imports one module called "model", from the first folder that it is asked for.
            raise ValueError(
                f'{folder} holds the method "{self.settings["method"]}", and this model.py is "{method}". '
                f'Use its own: runpy.run_path("{Path(folder).as_posix()}/model.py")["load"].'
            )
        self.counters, self.commits = about["counters"], about["commits"]
        self.weights = load_file(Path(folder) / "model.safetensors")

    def linear(self, name):
        layer = torch.nn.Linear(*reversed(self.weights[f"{name}.weight"].shape))
        layer.load_state_dict({part: self.weights[f"{name}.{part}"] for part in ("weight", "bias")})
        return layer

    def style_index(self, name):
        if name not in self.styles:
            raise ValueError(f'There is no style "{name}". This run\'s styles are: {", ".join(self.styles)}.')
        return self.styles.index(name)

    def pretrained(self, name, base=None):
        """Arguments for `from_pretrained`: `base`, or else the run's model at the commit that it read."""
        repository, _, revision = name.partition("@")
        where = base or (name if Path(name).is_dir() else repository)
        revision = None if base else self.commits.get(name) or revision or None
        return {"pretrained_model_name_or_path": where, "revision": revision}


def as_arrays(spaces, sizes):
    """A (style, content) for each text, as the two arrays that `encode` gives."""
    return {
        name: (torch.stack([own[i] for own in spaces]) if spaces else torch.zeros(0, sizes[i])).numpy()
        for i, name in enumerate(("style", "content"))
    }


def each(texts):
    """A string is a list of letters to Python, which nobody means."""
    if isinstance(texts, str):
        raise TypeError("Give a list of texts, not one string.")
    return texts

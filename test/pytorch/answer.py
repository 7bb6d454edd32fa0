"""Answers questions, a JSON line each, from exported folders. It stays running, as PyTorch is slow to import."""

import importlib.util
import json
import sys
from pathlib import Path

for line in sys.stdin:
    folder, texts, styles = json.loads(line)
    spec = importlib.util.spec_from_file_location("model", Path(folder) / "model.py")
    module, path = importlib.util.module_from_spec(spec), list(sys.path)
    spec.loader.exec_module(module)
    model = module.load(folder)
    vectors = {space: array.tolist() for space, array in model.encode(texts).items()}
    rewrites = [model.rewrite(texts, style) for style in styles] if hasattr(model, "rewrite") else None
    print(json.dumps({**vectors, "rewrites": rewrites}), flush=True)
    # The next folder must bring all its own modules.
    sys.path[:] = path
    for own in Path(folder).glob("*.py"):
        sys.modules.pop(own.stem, None)

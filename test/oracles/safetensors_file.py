"""Writes the same values in each float type with the real safetensors library."""
from pathlib import Path

import torch
from safetensors.torch import save_file

values = torch.tensor([[0.0, -1.5, 0.1], [2.0**-20, 65504.0, float("-inf")]])
tensors = {"ids": torch.arange(3)}
for name, dtype in {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}.items():
    tensors[name] = values.to(dtype).clone()
    tensors[f"{name} widened"] = values.to(dtype).float().clone()
save_file(tensors, Path(__file__).parent.parent / "fixtures/floats.safetensors", {"format": "pt"})

"""`python -m benchmarks.onnx_export FILE` writes SmolLM2 with 8-bit weights and a KV cache.

The rounding is onnxruntime's own, as in the "q8" files that transformers.js loads. Unlike those,
this scores the vocabulary for the last token alone, as the chat lab does.
"""

import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForCausalLM, DynamicCache

from attnbook.models.chat_model import CHAT_MODEL
from attnbook.models.revisions import REVISIONS


class Step(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, *past: torch.Tensor) -> tuple[torch.Tensor, ...]:
        cache = DynamicCache(zip(past[::2], past[1::2], strict=True))
        keys = torch.arange(past[0].shape[2] + ids.shape[1])
        places = keys[past[0].shape[2] :]
        mask = torch.where(keys > places[:, None], -1e9, 0.0)[None, None]
        given = {"attention_mask": mask, "position_ids": places[None], "past_key_values": cache}
        logits = self.model(ids, **given, logits_to_keep=1).logits
        return logits, *(x for layer in cache.layers for x in (layer.keys, layer.values))


def export(file: Path) -> None:
    settings = {"dtype": torch.float32, "attn_implementation": "eager"}
    model = AutoModelForCausalLM.from_pretrained(
        CHAT_MODEL, revision=REVISIONS[CHAT_MODEL], **settings
    )
    config = model.config
    names = [f"past{i}" for i in range(2 * config.num_hidden_layers)]
    past = [torch.zeros(1, config.num_key_value_heads, 2, config.head_dim) for _ in names]
    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        torch.onnx.export(
            Step(model).eval(),
            (torch.ones(1, 3, dtype=torch.long), *past),
            whole := f"{folder}/whole.onnx",
            input_names=["ids", *names],
            output_names=["logits", *(f"next_{name}" for name in names)],
            dynamic_axes={"ids": {1: "new"}} | {name: {2: "old"} for name in names},
            dynamo=False,
        )
        quantize_dynamic(whole, file, per_channel=True)


if __name__ == "__main__":
    export(Path(sys.argv[1]))

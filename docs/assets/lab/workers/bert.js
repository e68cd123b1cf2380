// BERT's forward pass, on the file that attnbook/explorer/lab/model.py packs.

import { attend, attentionOf, briefly, exp, floats, linear, readRow } from "./kernel.js";

/** Adds `change` to `x`, and normalises each row, in place. */
function addAndNormalise(x, change, { weight, bias }, eps) {
  const width = bias.length;
  for (let at = 0; at < x.length; at += width) {
    let total = 0;
    let squares = 0;
    for (let i = at; i < at + width; i++) {
      x[i] += change[i];
      total += x[i];
    }
    const mean = total / width;
    for (let i = at; i < at + width; i++) squares += (x[i] - mean) * (x[i] - mean);
    const scale = 1 / Math.sqrt(squares / width + eps);
    for (let i = 0; i < width; i++) x[at + i] = (x[at + i] - mean) * scale * weight[i] + bias[i];
  }
}

/** In place, by the same formula for the normal distribution's tail as attnbook.maths.gelu. */
function gelu(x) {
  const squares = floats(x.length);
  for (let i = 0; i < x.length; i++) squares[i] = x[i] * x[i];
  const bell = exp(squares, -0.5);
  for (let i = 0; i < x.length; i++) {
    const size = Math.abs(x[i]);
    const t = 1 / (1 + 0.2316419 * size);
    const series =
      t *
      (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
    const tail = series * bell[i] * (1 / Math.sqrt(2 * Math.PI));
    x[i] = (x[i] + size) / 2 - size * tail;
  }
  return x;
}

/** Returns forward(ids), which gives every head's attention. */
export function bert({ layers, heads, eps }, parts) {
  const width = parts.words.columns.length;
  const shape = { layers, heads, groups: heads, size: width / heads };

  function block(index, x, shown) {
    const own = (name) => parts[`encoder.layer.${index}.${name}`];
    const [queries, keys, values] = ["query", "key", "value"].map((role) =>
      linear(x, own(`attention.self.${role}`)),
    );
    const context = attend(shape, { index, keys, values }, queries, 0, { shown });
    if (index === layers - 1) return;

    const attended = linear(context, own("attention.output.dense"));
    addAndNormalise(x, attended, own("attention.output.LayerNorm"), eps);
    const fed = linear(gelu(linear(x, own("intermediate.dense"))), own("output.dense"));
    addAndNormalise(x, fed, own("output.LayerNorm"), eps);
  }

  return (ids) =>
    briefly(() => {
      const shown = attentionOf(shape, ids.length);
      const x = floats(ids.length * width);
      for (const [place, id] of ids.entries()) readRow(parts.words, id, x.subarray(place * width));
      addAndNormalise(x, parts.positions.weight, parts["embeddings.LayerNorm"], eps);
      for (let index = 0; index < layers; index++) briefly(() => block(index, x, shown));
      return shown;
    });
}

// A Llama, on the file that attnbook/explorer/lab/chat.py packs. attnbook/models/llama.py is its twin.
//
// A run is { ids, hide, off }: the tokens, the places that are hidden from later tokens, and the
// heads that are switched off, numbered through all layers.

import {
  add,
  attend,
  attentionOf,
  briefly,
  exp,
  floats,
  linear,
  readRow,
  softmax,
} from "./kernel.js";

const BATCH = 64; // tokens read at once

/** SwiGLU, in place. */
function gated(gate, up) {
  const odds = exp(gate, -1);
  for (let i = 0; i < gate.length; i++) gate[i] = (gate[i] * up[i]) / (1 + odds[i]);
  return gate;
}

export function llama({ layers: depth, heads, groups, frequencies, eps, limit }, parts) {
  const table = parts.embed_tokens; // also the output layer
  const width = table.columns.length;
  const half = frequencies.length;
  const size = 2 * half;
  const shape = { layers: depth, heads, groups, size, causal: true };
  const angles = Array.from({ length: limit }, (_, place) => frequencies.map((f) => place * f));
  const [cosines, sines] = [Math.cos, Math.sin].map((f) => Float32Array.from(angles.flat(), f));

  // The KV cache. With each layer's outputs too, nothing that is shown needs a second pass.
  const layers = Array.from({ length: depth }, (_, index) => {
    const own = (name) => parts[`layers.${index}.${name}`];
    const [q, k, v, o] = [..."qkvo"].map((role) => own(`self_attn.${role}_proj`));
    const [gate, up, down] = ["gate", "up", "down"].map((role) => own(`mlp.${role}_proj`));
    const norms = [own("input_layernorm"), own("post_attention_layernorm")];
    const [keys, values, outputs] = [groups * size, groups * size, width].map((n) =>
      floats(limit * n),
    );
    return { index, q, k, v, o, gate, up, down, norms, keys, values, outputs };
  });
  const last = layers.at(-1);
  let cached = { ids: [], hide: [], off: [] };

  const rows = (all, from, to) =>
    all.subarray((from * all.length) / limit, (to * all.length) / limit);

  function lengthOf(x, at) {
    let squares = 0;
    for (let i = at; i < at + width; i++) squares += x[i] * x[i];
    return Math.sqrt(squares / width + eps);
  }

  function rmsNorm(x, { weight }) {
    const normed = floats(x.length);
    for (let at = 0; at < x.length; at += width) {
      const scale = 1 / lengthOf(x, at);
      for (let i = 0; i < width; i++) normed[at + i] = x[at + i] * scale * weight[i];
    }
    return normed;
  }

  /** Turns every head's vector by its token's place, in place. */
  function rotate(x, from, count) {
    for (let at = 0; at < x.length; at += size) {
      const turn = (from + Math.floor(at / (count * size))) * half;
      for (let i = 0; i < half; i++) {
        const a = x[at + i];
        const b = x[at + half + i];
        x[at + i] = a * cosines[turn + i] - b * sines[turn + i];
        x[at + half + i] = a * sines[turn + i] + b * cosines[turn + i];
      }
    }
    return x;
  }

  /** What a layer is given for these tokens: their embeddings, or the layer before's outputs. */
  function inputs({ index }, from, to, { ids }) {
    if (index) return rows(layers[index - 1].outputs, from, to);
    const x = floats((to - from) * width);
    for (let at = from; at < to; at++) readRow(table, ids[at], x.subarray((at - from) * width));
    return x;
  }

  /** Puts these tokens' keys and values in the cache, and returns what they were made from. */
  function remember(layer, from, to, run) {
    const normed = rmsNorm(inputs(layer, from, to, run), layer.norms[0]);
    rotate(linear(normed, layer.k, rows(layer.keys, from, to)), from, groups);
    linear(normed, layer.v, rows(layer.values, from, to));
    return normed;
  }

  function contexts(layer, from, to, run, shown) {
    const queries = rotate(linear(remember(layer, from, to, run), layer.q), from, heads);
    const context = attend(shape, layer, queries, from, { hidden: run.hide, shown });
    for (const head of run.off.filter((head) => Math.floor(head / heads) === layer.index)) {
      for (let at = (head % heads) * size; at < context.length; at += heads * size) {
        context.fill(0, at, at + size);
      }
    }
    return context;
  }

  function block(layer, from, to, run) {
    const x = linear(contexts(layer, from, to, run), layer.o, rows(layer.outputs, from, to));
    add(x, inputs(layer, from, to, run));
    const normed = rmsNorm(x, layer.norms[1]);
    add(x, linear(gated(linear(normed, layer.gate), linear(normed, layer.up)), layer.down));
  }

  /** How many of the run's first tokens are in the cache, read as this run would read them. */
  function known({ ids, hide, off }) {
    if (`${off}` !== `${cached.off}`) return 0;
    const differs = (place) => hide.includes(place) !== cached.hide.includes(place);
    const first = ids.findIndex((id, place) => id !== cached.ids[place] || differs(place - 1));
    return first < 0 ? ids.length : first;
  }

  /** Brings the cache up to date. What follows it here speaks of the run that was read last. */
  function read(run) {
    const { ids } = run;
    for (let from = known(run); from < ids.length; from += BATCH) {
      const to = Math.min(from + BATCH, ids.length);
      for (const layer of layers)
        briefly(() => (layer === last ? remember : block)(layer, from, to, run));
      cached = { ...run, ids: ids.slice(0, to) };
    }
  }

  /** No token reads another's last output, so that is made only where it is asked for. */
  function output(layer, place) {
    if (layer === last) briefly(() => block(last, place, place + 1, cached));
    return rows(layer.outputs, place, place + 1);
  }

  /** Each token's score for following `place`, if the model ended after each of these layers. */
  function logits(place, after = [last]) {
    const x = floats(after.length * width);
    for (const [i, layer] of after.entries()) x.set(output(layer, place), i * width);
    const all = linear(rmsNorm(x, parts.norm), table);
    const count = table.scale.length;
    return after.map((_, i) => all.subarray(i * count, (i + 1) * count));
  }

  function probabilitiesByLayer(place) {
    const all = logits(place, layers);
    for (const scores of all) softmax(scores);
    return all;
  }

  /** What each head adds to the logit of `id`, as attnbook.measurements.probes.logit_effects. */
  function effects(place, id, run) {
    const length = lengthOf(output(last, place), 0);
    const direction = readRow(table, id, floats(width)).map(
      (x, i) => ((x - table.mean[i]) * parts.norm.weight[i]) / length,
    );
    return layers.flatMap((layer) =>
      briefly(() => {
        const context = contexts(layer, place, place + 1, run);
        const alone = floats(heads * context.length).fill(0); // a row for each head
        for (const [i, x] of context.entries())
          alone[Math.floor(i / size) * context.length + i] = x;
        const added = linear(alone, layer.o);
        return Array.from({ length: heads }, (_, head) =>
          direction.reduce((total, x, i) => total + x * added[head * width + i], 0),
        );
      }),
    );
  }

  function attention(run) {
    const shown = attentionOf(shape, run.ids.length);
    for (const layer of layers) briefly(() => contexts(layer, 0, run.ids.length, run, shown));
    return shown;
  }

  return { read, logits, probabilitiesByLayer, effects, attention };
}

// A model's memory, and what both kinds of model compute in it, by attnbook/explorer/lab/kernel.wat.
// `x` holds one row for each token. Every array that the kernel reads must come from here.

import { failure, memoryFor } from "../errors.js";

const PAGE_BYTES = 65536;
const LEAST_WEIGHT = 1e-37; // the explorer reads an exact 0 as a mask
const TYPES = { I8: Int8Array, I32: Int32Array, F32: Float32Array };

let kernel;
let buffer;
let top; // the model's file comes first, and then a stack of working space

/** Returns the place for the model's file. Of the `room` after it, only what is used costs memory. */
export async function startKernel({ kernel: code, bytes }, room) {
  let module;
  try {
    module = await WebAssembly.compile(Uint8Array.from(atob(code), (c) => c.charCodeAt(0)));
  } catch {
    throw failure("NoWebAssembly");
  }
  const pages = Math.ceil((bytes + room) / PAGE_BYTES);
  const memory = memoryFor(() => new WebAssembly.Memory({ initial: pages, maximum: pages }));
  kernel = (await WebAssembly.instantiate(module, { model: { memory } })).exports;
  buffer = memory.buffer;
  top = bytes;
  return new Uint8Array(buffer, 0, bytes);
}

/** The file's settings, and its tensors as parts[part][tensor]. Its format is safetensors. */
export function readFile() {
  const start = 8 + new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 8, start - 8));
  const { __metadata__, ...entries } = JSON.parse(header);
  const parts = {};
  for (const [name, { dtype, data_offsets }] of Object.entries(entries)) {
    const [from, to] = data_offsets;
    const [, part, tensor] = name.match(/(.*)\.(.*)/);
    const Type = TYPES[dtype];
    parts[part] ??= {};
    parts[part][tensor] = new Type(buffer, start + from, (to - from) / Type.BYTES_PER_ELEMENT);
  }
  return { settings: JSON.parse(__metadata__.settings), parts };
}

/** Working space, not cleared. It lasts until the `briefly` around it ends. */
export function floats(length) {
  const array = new Float32Array(buffer, Math.ceil(top / 64) * 64, length);
  top = array.byteOffset + array.byteLength;
  return array;
}

export function briefly(work) {
  const before = top;
  try {
    return work();
  } finally {
    top = before;
  }
}

/** One row of a matrix that attnbook/explorer/lab/rounding.py has rounded. */
export function readRow(matrix, row, into) {
  const width = matrix.columns.length;
  function addRow(tiles, scales, row) {
    const from = (row & ~7) * width + 2 * (row & 7);
    for (let i = 0; i < width; i++) into[i] += scales[row] * tiles[from + 8 * (i & ~1) + (i & 1)];
  }
  into.fill(0, 0, width);
  addRow(matrix.weight, matrix.scale, row);
  const second = matrix.finer.indexOf(row);
  if (second >= 0) addRow(matrix.rest, matrix.step, second);
  for (let i = 0; i < width; i++) into[i] *= matrix.columns[i];
  return into;
}

/** xWᵀ + b, in `into` or in new working space. */
export function linear(x, { columns, weight, scale, rest, step, finer, bias }, into) {
  const [width, rows] = [columns.length, scale.length];
  const count = x.length / width;
  const y = into ?? floats(count * rows);
  briefly(() => {
    const groups = floats(Math.ceil(count / 4) * 2 * width).byteOffset;
    const steps = floats(count);
    for (let token = 0; token < count; token++) {
      const place = groups + (token >> 2) * 8 * width + 4 * (token & 3);
      const own = x.byteOffset + token * columns.byteLength;
      steps[token] = kernel.round(own, columns.byteOffset, columns.byteLength, place);
    }
    function multiply(tiles, { length, byteOffset, byteLength }, sums) {
      kernel.multiply(tiles.byteOffset, length, width, groups, count, sums.byteOffset);
      for (let token = 0; token < count; token++) {
        kernel.scale(sums.byteOffset + token * byteLength, byteOffset, byteLength, steps[token]);
      }
    }
    multiply(weight, scale, y);
    const more = floats(count * step.length);
    if (finer.length) multiply(rest, step, more);
    addRows(y, rows, more, step.length, finer);
  });
  if (bias) for (let at = 0; at < y.length; at += rows) add(y, bias, at);
  return y;
}

function addRows(y, rows, more, moreRows, finer) {
  for (let at = 0, from = 0; at < y.length; at += rows, from += moreRows) {
    for (let i = 0; i < finer.length; i++) y[at + finer[i]] += more[from + i];
  }
}

/** Adds `change` to `x`, from the place `at` on. */
export function add(x, change, at = 0) {
  for (let i = 0; i < change.length; i++) x[at + i] += change[i];
}

/** e to the power of each number times `factor`, in new working space. */
export function exp(x, factor) {
  const y = floats(x.length);
  kernel.exp(x.byteOffset, x.byteLength, 0, factor, y.byteOffset);
  return y;
}

/** In place, over the first `count`. Returns the largest score, divided. */
export function softmax(scores, divisor = 1, count = scores.length) {
  let largest = -Infinity;
  for (let i = 0; i < count; i++) if (scores[i] > largest) largest = scores[i];
  kernel.exp(scores.byteOffset, 4 * count, largest, 1 / divisor, scores.byteOffset);
  let total = 0;
  for (let i = 0; i < count; i++) total += scores[i];
  const share = 1 / total;
  for (let i = 0; i < count; i++) scores[i] *= share;
  return largest / divisor;
}

/** Room for what the explorer shows of `count` tokens. See sentence.js. */
export function attentionOf({ layers, heads, groups, size }, count) {
  return memoryFor(() => ({
    layers,
    heads,
    groups,
    weights: new Float32Array(layers * heads * count * count),
    tops: new Float32Array(layers * heads * count),
    values: new Float32Array(layers * count * groups * size),
  }));
}

/**
 * Score, softmax, mix: the context vectors for `queries`, which start at the token `from`. The
 * layer's keys and values start at token 0. A key in `hidden` is hidden from later tokens. `shown`,
 * from attentionOf, gets the layer's weights and values.
 */
export function attend(shape, layer, queries, from, { hidden = [], shown } = {}) {
  const { heads, groups, size, causal } = shape;
  const { index, keys, values } = layer;
  const to = from + queries.length / (heads * size);
  const context = floats(queries.length);
  const weights = floats(to);
  const [row, bytes, stride] = [weights.byteOffset, 4 * size, 4 * size * groups];
  shown?.values.set(values.subarray(0, to * groups * size), index * to * groups * size);
  for (let head = 0; head < heads; head++) {
    const group = Math.floor((head * groups) / heads) * bytes;
    for (let place = from; place < to; place++) {
      const seen = causal ? place + 1 : to;
      const own = ((place - from) * heads + head) * bytes;
      kernel.score(queries.byteOffset + own, keys.byteOffset + group, seen, bytes, stride, row);
      for (const key of hidden) if (key < place) weights[key] = -Infinity;
      const largest = softmax(weights, Math.sqrt(size), seen);
      kernel.mix(row, values.byteOffset + group, seen, bytes, stride, context.byteOffset + own);
      if (!shown) continue;
      const at = (index * heads + head) * to + place;
      shown.tops[at] = largest;
      for (let key = 0; key < seen; key++) {
        shown.weights[at * to + key] = Math.max(weights[key], LEAST_WEIGHT);
      }
      for (const key of hidden) if (key < place) shown.weights[at * to + key] = 0;
    }
  }
  return context;
}

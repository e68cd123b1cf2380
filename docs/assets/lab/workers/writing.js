// The chat lab's worker. No job depends on an earlier one, though the KV cache makes most short.

import { bpe } from "./bpe.js";
import { briefly, softmax } from "./kernel.js";
import { llama } from "./llama.js";
import { choose, likeliest } from "./sampling.js";
import { serve } from "./serve.js";

const RIVALS = 5;

serve((settings, parts) => {
  const { pieces, special, opening, template } = settings;
  const cut = bpe(settings, parts.pieces.merges);
  const model = llama(settings, parts);
  const token = (id) => ({ id, piece: pieces[id], special: special.includes(id) });
  const rated = (id, probabilities) => ({ ...token(id), probability: probabilities[id] });
  const spaces = new RegExp(`^[${template.trimmed}]+|[${template.trimmed}]+$`, "gu");

  function tokenize({ prompt, chat }) {
    const { before, after } = chat ? template : { before: "", after: "" };
    const text = before + (chat ? prompt.replace(spaces, "") : prompt) + after;
    const added = chat ? [] : opening.map((id) => ({ id, from: 0, to: 0 }));
    const tokens = [...added, ...cut(text)].map(({ id, from, to }) => {
      const typed = to > before.length && from < text.length - after.length;
      return { ...token(id), from, to, typed };
    });
    return { text, tokens };
  }

  /** The token after `place`: the run's own, or else one that is chosen now. */
  function following(place, { ids, dice }) {
    const [scores] = model.logits(place);
    const id = ids[place + 1] ?? choose(scores, dice, place);
    softmax(scores);
    return rated(id, scores);
  }

  /** The tokens from `start` on: those that the run forces, or else one new one. */
  function write(run) {
    model.read(run);
    const length = Math.max(run.ids.length - run.start, 1);
    return Array.from({ length }, (_, i) => briefly(() => following(run.start + i - 1, run)));
  }

  /** Why the run's last token was written. */
  function explain(run) {
    const [id, place] = [run.ids.at(-1), run.ids.length - 2];
    model.read({ ...run, ids: run.ids.slice(0, -1) });
    return briefly(() => {
      const byLayer = model.probabilitiesByLayer(place);
      const last = byLayer.at(-1);
      return {
        rivals: [...new Set([...likeliest(last, RIVALS), id, ...run.also])].map((rival) =>
          rated(rival, last),
        ),
        layers: byLayer.map((all) => ({ ...rated(likeliest(all)[0], all), own: all[id] })),
        effects: model.effects(place, id, run),
      };
    });
  }

  function attention(run) {
    model.read(run);
    return model.attention(run);
  }

  return { tokenize, write, explain, attention };
}, 48e6);

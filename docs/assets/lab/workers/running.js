// The lab's worker, which runs BERT off the main thread.

import { bert } from "./bert.js";
import { serve } from "./serve.js";
import { unigram } from "./tokenizer.js";

serve((settings, parts) => {
  const tokenize = unigram(settings, parts.pieces.scores);
  const forward = bert(settings, parts);

  function run(text) {
    const tokens = tokenize(text);
    const count = tokens.length - 2;
    if (count === 0 || count > settings.limit) return { refused: count };
    return { text, tokens, ...forward(tokens.map((token) => token.id)) };
  }
  return { run };
}, 8e6);

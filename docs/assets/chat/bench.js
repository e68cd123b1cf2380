// The experiment in hand and its replies. Only those that a change affects are written again.

import {
  firstDifference,
  haveSameTokens,
  headNames,
  keyOf,
  runsOf,
  START,
  UNCHANGED,
} from "./experiment.js";

/** `recordings` are replies that need no model. `onAdopt(samePrompt)` follows each new experiment. */
export function benchOf(models, recordings, onAdopt) {
  const recorded = recordings.map((reply) => ({
    request: { ...reply.request, model: reply.model },
    reply,
    recorded: true,
  }));
  let stopper;

  const bench = {
    experiment: START,
    runs: [], // those of runsOf, each with its `reply` once that has begun
    prompt: [], // its tokens, once they are known
    writing: undefined, // the run that got the latest token
    isWhole: () => bench.runs.every(({ reply }) => reply?.ended),
    needsModel: () => bench.runs.some(isDue),
    stop: () => stopper.abort(),
    adopt,
    write,
  };

  /** A recording comes from the unrounded model, so it is no fair match for a run made here. */
  function isDue({ reply, recorded }, side) {
    const unfair = recorded && bench.runs.length > 1;
    return !reply?.ended || unfair || (side > 0 && reply.ended === "stopped");
  }

  function notePrompt(reply) {
    if (reply && !bench.prompt.length) bench.prompt = reply.tokens.slice(0, reply.start);
  }

  function adopt(experiment) {
    const samePrompt = haveSameTokens(experiment, bench.experiment);
    const known = [...bench.runs.filter(({ reply }) => reply?.ended), ...recorded];
    const runs = runsOf(experiment).map((run) => ({
      ...known.find(({ request }) => keyOf(request) === keyOf(run.request)),
      ...run,
    }));
    Object.assign(bench, { experiment, runs, writing: undefined });
    if (!samePrompt) bench.prompt = [];
    notePrompt(runs[0].reply);
    onAdopt(samePrompt);
  }

  /** Where a reply parts from the first, the probability that it left for the first one's token. */
  async function noteDisplaced(run, first) {
    const parting = run.reply && firstDifference(first, run.reply);
    if (parting === undefined || run.displaced !== undefined) return;
    const { id } = first.tokens[parting];
    const { rivals } = await run.reply.explain(parting, [id]);
    run.displaced = rivals.find((rival) => rival.id === id).probability;
  }

  /**
   * Writes the replies that are due, or all of them `anew`. Another prompt is adopted only once the
   * model has accepted it. `onToken(begins)` follows each token. After `signal`, nothing changes.
   */
  async function write(experiment, { anew, signal, onProgress, onToken }) {
    const model = models[experiment.model];
    const fresh = !haveSameTokens(experiment, bench.experiment);
    if (!fresh) adopt(experiment);
    const own = new AbortController();
    signal.addEventListener("abort", () => own.abort());
    stopper = own;

    for (const [side, { request }] of runsOf(experiment).entries()) {
      function take(reply) {
        if (signal.aborted) return;
        if (bench.experiment !== experiment) adopt(experiment);
        const begins = !bench.writing;
        bench.writing = bench.runs[side];
        Object.assign(bench.writing, { reply, recorded: false, displaced: undefined });
        notePrompt(reply);
        onToken(begins);
      }
      if (anew || fresh || isDue(bench.runs[side], side)) {
        const off = request.off.map((name) => headNames(model).indexOf(name));
        const options = { signal: own.signal, onProgress, onReply: take };
        try {
          take(await model.write({ ...request, off }, options));
        } catch (error) {
          if (own.signal.aborted) return;
          if (error.name === "BadRequest") adopt({ ...experiment, ...UNCHANGED, seed: 0 });
          throw error;
        }
      }
      if (side && !signal.aborted) await noteDisplaced(bench.runs[side], bench.runs[0].reply);
      if (own.signal.aborted) return;
    }
  }

  return bench;
}

// From what is typed to the sections that answer it, with nothing of the page.
import { readCorpus } from "./corpus.js";
import { queryReader } from "./query.js";
import { ranker } from "./rank.js";

/** `index` is search.json. Gives the corpus's `find`, and `search(typed)`. */
export async function searchEngine(index) {
  const corpus = await readCorpus(index);
  const read = queryReader(corpus);
  const rank = ranker(corpus);
  function search(typed) {
    const query = read(typed);
    return { query, found: query ? rank(query) : [] };
  }
  return { search, find: corpus.find };
}

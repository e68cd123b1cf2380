// The twin of src/attnbook/practice/judging.py. Python has decided what is right: this only reads
// a number, and looks for the interval that holds it.

const SIGNS = { "-": /[−‐‒–—―ー▲△]/g, ".": /[。·]/g, ",": /、/g, "/": /[・÷⁄∕]/g };
const DIGITS = String.raw`(?:\d+\.?\d*|\.\d+)`;
const TERM = new RegExp(String.raw`^([+-]?)(${DIGITS}(?:e[+-]?\d+)?)?(?:√(${DIGITS}))?$`);
const THOUSANDS = /^[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?$/;

function plain(typed) {
  const apart = typed.replace(/[²³¹⁰-⁹¼-¾⅐-⅞]/g, " $&");
  let text = apart.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
  for (const [sign, others] of Object.entries(SIGNS)) text = text.replace(others, sign);
  return text;
}

export function judge(typed, rule) {
  const text = plain(typed);
  if (!text) return { outcome: "blank", slip: null };
  const number = read(text, rule);
  if (!Number.isFinite(number)) return { outcome: "unreadable", slip: null };
  const within = ([low, high]) => low - 1e-9 <= number && number <= high + 1e-9;
  if (within(rule.right)) return { outcome: "right", slip: null };
  const slip = Object.keys(rule.slips).find((id) => within(rule.slips[id])) ?? null;
  return { outcome: slip ? "slip" : "wrong", slip };
}

function read(typed, { units, decimals }) {
  let text = typed.replace(/^(?:[=≈≒~〜約]|about)? ?|\.$/g, "");
  const unit = units.map(plain).find((unit) => text.endsWith(unit)) ?? "";
  text = text.slice(0, text.length - unit.length).trim();
  text = text.replace(/^(.+)分の(.+)/, "$2/$1");
  text = text.replace(/^(\d+)万(\d{0,4})$/, (_, high, low) => high + low.padStart(4, "0"));
  if (THOUSANDS.test(text) && (!decimals || text.includes("."))) text = text.replace(/[, ]/g, "");
  const terms = text.replace(/%$/, "").replaceAll(",", ".").split("/").map(term);
  const [top, bottom = 1] = terms;
  if (terms.length > 2 || !Number.isFinite(bottom)) return Number.NaN;
  return top / bottom / (text.endsWith("%") ? 100 : 1);
}

function term(text) {
  const bare = text.replace(/^[ ()]+|[ ()]+$/g, "").replace(/([+√-]) /g, "$1");
  const [, sign, factor, root] = TERM.exec(bare) ?? [];
  return factor || root ? Number(sign + (factor ?? 1)) * Math.sqrt(root ?? 1) : Number.NaN;
}

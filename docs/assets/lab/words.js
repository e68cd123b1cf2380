// The lab's wording.

import { megabytes, PANEL_WORDS } from "./panel-words.js";

export const WORDS = {
  ja: {
    ...PANEL_WORDS.ja,
    box: "調べる文",
    placeholder: "日本語か英語の文",
    mine: "自分の文",
    run: "この文で計算する",
    download: (bytes) => `モデル（${megabytes(bytes)} MB）を読み込んで計算`,
    resume: (bytes) => `残り（${megabytes(bytes)} MB）を読み込んで計算`,
    running: "計算中…",
    empty: "文を入力してください。",
    long: (count, limit) =>
      `この文は${count}トークンで、上限は${limit}トークンです。短くしてください。`,
    huge: (count, limit) =>
      `この文は${count}文字あり、上限の${limit}トークンに収まりません。短くしてください。`,
    quoted: (text) => `「${text}」`,
    invisible: (code, whole) => `${whole ? `「${whole}」に含まれる` : ""}見えない文字（${code}）`,
    unknown: (names) => `${names.join("、")}は語彙にないため、未知のトークンとして読みました。`,
    linked: "この文を見るには、モデルを読み込んでください。下の図は、まだ前の文のものです。",
    absent:
      "このサイトは、モデルなしでビルドされています（モデルの配布元に接続できなかったか、含めない設定でした）。試せるのは記録済みの例文だけです。",
  },
  en: {
    ...PANEL_WORDS.en,
    box: "Your sentence",
    placeholder: "A sentence in English or Japanese",
    mine: "My sentence",
    run: "Run this sentence",
    download: (bytes) => `Load the model (${megabytes(bytes)} MB) and run`,
    resume: (bytes) => `Load the rest (${megabytes(bytes)} MB) and run`,
    running: "Working…",
    empty: "The sentence is empty. Type one first.",
    long: (count, limit) =>
      `This sentence has ${count} tokens, and the limit is ${limit}. Please shorten it.`,
    huge: (count, limit) =>
      `This sentence has ${count} characters, too many for the limit of ${limit} tokens. Please shorten it.`,
    quoted: (text) => text,
    invisible: (code, whole) => `the invisible character ${code}${whole ? ` in ${whole}` : ""}`,
    unknown: (names) => `Not in the vocabulary, so read as unknown: ${names.join(", ")}`,
    linked: "Load the model to see this sentence. The picture below is still another's.",
    absent:
      "This site was built without the model (its hub could not be reached, or it was not asked for). Only the recorded examples work.",
  },
};

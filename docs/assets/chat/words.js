// The chat lab's wording.

import { megabytes, PANEL_WORDS } from "../lab/panel-words.js";

const MOST_NAMED = 4; // more heads than this are only counted

export const WORDS = {
  ja: {
    ...PANEL_WORDS.ja,
    box: "プロンプト",
    placeholder: "日本語か英語の文",
    mine: "自分の文",
    run: "書かせる",
    download: (bytes, title) => `${title}（${megabytes(bytes)} MB）を読み込んで書かせる`,
    resume: (bytes) => `残り（${megabytes(bytes)} MB）を読み込んで書かせる`,
    running: "書いています…",
    json: "注意の重みをJSONで保存",
    settings: {
      model: "モデル",
      chat: "プロンプトの渡し方",
      temperature: "温度",
      topP: "top-p",
      most: "最大トークン数",
    },
    translates: "翻訳",
    chats: "チャット",
    continues: "文の続き",
    temperatureIs: (value) => `温度 ${value}`,
    greedy: "温度が0のときは、確率が最大のトークンを必ず選びます。",
    sampled: "確率に従ってランダムに選ぶので、書かせるたびに変わります。",
    space: "",

    prompt: "プロンプト",
    tapToHide: (suggestion) => `タップで単語を隠します。${suggestion ?? ""}`,
    loads: (bytes) => `（初回は${megabytes(bytes)} MBを読み込みます）`,
    hide: (token) => `「${token}」を隠す`,
    folded: (count) => `定型の${count}個…`,
    unfold: (count) => `定型の${count}個のトークンを表示する`,

    reply: "返答",
    tapToAsk: "タップで理由を表示。数字は確率です。",
    token: (text, chance, parting) => `${text}、確率${chance}${parting ? "、最初の違い" : ""}`,
    stop: "中断",
    asItWas: "変更なし",
    chosen: (token) => (token ? `「${token}」を選ぶ` : "別の候補を選ぶ"),
    hidden: (tokens) => `「${tokens.join("」「")}」を隠す`,
    someHidden: (count) => `トークンを${count}個隠す`,
    off: (heads) =>
      heads.length > MOST_NAMED
        ? `ヘッドを${heads.length}個止める`
        : `ヘッド${heads.join("、")}を止める`,
    and: "＋",
    control: "対照：",
    differs: "返答が変わりました。",
    same: "同じ返答です。",
    sameSoFar: "ここまでは同じです。",
    moved: (token, before, after) => `「${token}」の確率：${before}\u00a0→\u00a0${after}`,
    ended: { length: "…（長さの上限）", stopped: "…（中断）" },
    waiting: "…",
    unwritten: "まだ返答はありません。",
    runControl: (words, heads) =>
      `対照実験：${[words && "別の単語を隠す", heads && "別のヘッドを止める"].filter(Boolean).join("＋")}`,
    advice: (token) =>
      `対照で「${token}」の確率があまり動かなければ、加えた変更が原因だと言えます。`,
    earlier: (controls) => `これまで：${controls.join("、")}`,
    anotherControl: "別の対照で試す",
    undo: "元に戻す",

    why: (token) => `なぜ「${token}」？`,
    hideThis: "以降から隠す",
    show: "表示する内容",
    panes: { rivals: "ほかの候補", layers: "層ごとの予測", heads: "ヘッド" },
    notes: {
      rivals: () => "候補をタップすると、そこから続きを書きます。",
      layers: () => "途中の層で打ち切って読んだ、おおよその予測です。",
      heads: (token) =>
        `各ヘッド（層.番号）が「${token}」のスコア（ロジット）に直接足す量です。タップで中を見られます。`,
    },
    bestGuess: "第1候補",
    chanceOf: (token) => `「${token}」の確率`,
    pushed: ["最も上げた", "最も下げた"],
    choose: (token, own) => (own ? `${token}（書かれたトークン）` : `「${token}」から続きを書く`),
    afterLayer: (number) => `層${number}`,
    openHead: (name) => `ヘッド${name}の中を見る`,
    switchOff: (name) => `ヘッド${name}を止める`,
    offButton: "止める",
    isOff: "停止中",
    otherHead: "ほかのヘッドを止める…",
    backOn: (name) => `${name}を戻す`,
    insideHead: (name) => (name === "mean" ? "全ヘッドの平均" : `ヘッド${name}の中`),
    asking: (query, next) => `「${next}」を選ぶときのクエリは、直前の「${query}」です。`,
    reading: (query) => `「${query}」の次のトークンは、モデルが選んだものではありません。`,
    onlyPicture: "この中の操作では、返答は変わりません。",
    close: "閉じる",

    pending: "上のボタンでモデルを読み込むと、始まります。",
    unreadable: "このリンクは読めません。壊れているか、もっと新しい版のサイトで作られています。",
    unexplained: "計算できませんでした。もう一度書かせてください。",
    faults: {
      ...PANEL_WORDS.ja.faults,
      EmptyPrompt: () => "プロンプトを入力してください。",
      LongPrompt: ({ count, characters, limit }) =>
        `このプロンプトは${count ? `${count}トークン` : `${characters}文字`}あります。上限は返答と合わせて${limit}トークンなので、短くしてください。`,
      NoModel: () =>
        "このサイトは、このモデルなしでビルドされています（配布元に接続できなかったか、含めない設定でした）。",
      BadRequest: () =>
        "リンクに、このモデルにないトークンやヘッドの指定があったため、変更を取り消しました。プロンプトはそのまま使えます。",
    },
  },
  en: {
    ...PANEL_WORDS.en,
    box: "Your prompt",
    placeholder: "A sentence in English or Japanese",
    mine: "My prompt",
    run: "Write",
    download: (bytes, title) => `Load ${title} (${megabytes(bytes)} MB) and write`,
    resume: (bytes) => `Load the rest (${megabytes(bytes)} MB) and write`,
    running: "Writing…",
    json: "Attention weights (JSON)",
    settings: {
      model: "Model",
      chat: "Give the prompt as",
      temperature: "Temperature",
      topP: "Top-p",
      most: "Max. length",
    },
    translates: "Translate",
    chats: "Chat",
    continues: "Continue",
    temperatureIs: (value) => `Temp. ${value}`,
    greedy: "At temperature 0, the likeliest token always wins.",
    sampled: "Tokens are drawn by lot. Write again for another draw.",
    space: " ",

    prompt: "Prompt",
    tapToHide: (suggestion) => `Tap a word to hide it. ${suggestion ?? ""}`,
    loads: (bytes) => ` (Loads ${megabytes(bytes)}\u00a0MB, once.)`,
    hide: (token) => `Hide “${token}”`,
    folded: (count) => `${count} template tokens…`,
    unfold: (count) => `Show ${count} template tokens`,

    reply: "Reply",
    tapToAsk: "Tap to see why. Numbers are probabilities.",
    token: (text, chance, parting) =>
      `${text}, probability ${chance}${parting ? ", the first difference" : ""}`,
    stop: "Stop",
    asItWas: "As it was",
    chosen: (token) => (token ? `“${token}” chosen` : "A rival chosen"),
    hidden: (tokens) => `“${tokens.join("”, “")}” hidden`,
    someHidden: (count) => `${count} ${count > 1 ? "tokens" : "token"} hidden`,
    off: (heads) =>
      heads.length > MOST_NAMED
        ? `${heads.length} heads off`
        : `${heads.length > 1 ? "heads" : "head"} ${heads.join(", ")} off`,
    and: ", ",
    control: "Control: ",
    differs: "The reply changed.",
    same: "The same reply.",
    sameSoFar: "The same so far.",
    moved: (token, before, after) => `Chance of “${token}”: ${before}\u00a0→\u00a0${after}`,
    ended: { length: "… (length limit)", stopped: "… (stopped)" },
    waiting: "…",
    unwritten: "Not written yet.",
    runControl: (words, heads) => {
      const other = (count, name) => (count > 1 ? `${count} other ${name}s` : `another ${name}`);
      const acts = [
        words && `hide ${other(words, "word")}`,
        heads && `${other(heads, "head")} off`,
      ];
      return `Control: ${acts.filter(Boolean).join(", ")}`;
    },
    advice: (token) => `If the controls move “${token}” far less, your change is what mattered.`,
    earlier: (controls) => `Earlier: ${controls.join("; ")}`,
    anotherControl: "Run another control",
    undo: "Undo",

    why: (token) => `Why “${token}”?`,
    hideThis: "Hide from later tokens",
    show: "Show",
    panes: { rivals: "Rivals", layers: "Layers", heads: "Heads" },
    notes: {
      rivals: () => "Tap a rival, and the model writes on from there.",
      layers: () => "A rough reading of what it would say if it stopped early.",
      heads: (token) =>
        `What a head (layer.number) adds directly to the score, or logit, of “${token}”. Tap one to look inside.`,
    },
    bestGuess: "Best guess",
    chanceOf: (token) => `Chance of “${token}”`,
    pushed: ["Most for it", "Most against it"],
    choose: (token, own) => (own ? `${token}, as written` : `Write on from “${token}”`),
    afterLayer: (number) => `Layer ${number}`,
    openHead: (name) => `Look inside head ${name}`,
    switchOff: (name) => `Switch off head ${name}`,
    offButton: "Switch off",
    isOff: "Off",
    otherHead: "Switch off another head…",
    backOn: (name) => `Switch ${name} back on`,
    insideHead: (name) => (name === "mean" ? "The mean of all heads" : `Inside head ${name}`),
    asking: (query, next) => `To choose “${next}”, the query is the token before it, “${query}”.`,
    reading: (query) => `The model did not choose the token after “${query}”.`,
    onlyPicture: "Nothing in here changes the reply.",
    close: "Close",

    pending: "Load the model to run it.",
    unreadable: "This link cannot be read: it is damaged, or from a newer version of the site.",
    unexplained: "That could not be worked out. Write the reply again.",
    faults: {
      ...PANEL_WORDS.en.faults,
      EmptyPrompt: () => "The prompt is empty. Type one first.",
      LongPrompt: ({ count, characters, limit }) =>
        `This prompt has ${count ? `${count} tokens` : `${characters} characters`}, and the limit is ${limit} tokens, reply included. Please shorten it.`,
      NoModel: () =>
        "This copy of the site was built without this model: its hub could not be reached, or it was not asked for.",
      BadRequest: () =>
        "The link names a token or a head that this model lacks, so its changes were dropped. The prompt is kept.",
    },
  },
};

// The wording that both labs share.

export const megabytes = (bytes) => (Math.ceil(bytes / 1e5) / 10).toFixed(1);

export const PANEL_WORDS = {
  ja: {
    examples: "例",
    loading: "モデルを読み込み中…",
    arrived: (done, total) => `${megabytes(done)} / ${megabytes(total)} MB`,
    cancel: "中止",
    unkept:
      "端末の保存領域がいっぱいか、使えない設定のため、モデルを保存できませんでした。このまま使えますが、次回はもう一度ダウンロードします。",
    link: "この表示へのリンク",
    copied: "リンクをコピーしました。",
    inAddress: "アドレス欄のURLが、この表示へのリンクです。",
    json: "数値をJSONで保存",
    licence: "モデルのライセンス",
    faults: {
      LowMemory: () =>
        "このモデルを動かすにはメモリーが足りません。ほかのタブやアプリを閉じてから、もう一度試してください。",
      NoWebAssembly: () =>
        "モデルを動かすにはWebAssemblyが必要ですが、このブラウザーでは使えません。ロックダウンモードなどで無効になっていないか、確かめてください。",
    },
  },
  en: {
    examples: "Try",
    loading: "Loading the model…",
    arrived: (done, total) => `${megabytes(done)} of ${megabytes(total)} MB`,
    cancel: "Cancel",
    unkept:
      "The model could not be kept, as this device's storage is full or blocked. It works, but your next visit will download it again.",
    link: "Link to this view",
    copied: "Link copied.",
    inAddress: "The address bar now holds the link.",
    json: "Download the numbers (JSON)",
    licence: "The model's licence",
    faults: {
      LowMemory: () =>
        "There is too little memory for this model. Close other tabs or apps, and try again.",
      NoWebAssembly: () =>
        "The model needs WebAssembly, which this browser lacks or has switched off, as in Lockdown Mode.",
    },
  },
};

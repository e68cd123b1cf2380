// Byte-level BPE spells a printable byte as its Latin-1 character, and the rest from U+0100 on.

const printable = (byte) => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
let others = 0x100;

export const LETTERS = Array.from({ length: 256 }, (_, byte) =>
  String.fromCharCode(printable(byte) ? byte : others++),
);

export const bytesOf = (piece) => [...piece].map((letter) => LETTERS.indexOf(letter));

/** Each character, with its bytes. A byte that is part of none stands alone, with no text. */
export function charactersOf(bytes) {
  const characters = [];
  for (let at = 0; at < bytes.length; at += characters.at(-1).bytes.length) {
    if (bytes[at] < 0x80) {
      characters.push({ text: String.fromCharCode(bytes[at]), bytes: [bytes[at]] });
      continue;
    }
    const [text] = decoder.decode(Uint8Array.from(bytes.slice(at, at + 4)));
    const own = [...encoder.encode(text)];
    const whole = own.every((byte, i) => byte === bytes[at + i]);
    characters.push(whole ? { text, bytes: own } : { bytes: [bytes[at]] });
  }
  return characters;
}

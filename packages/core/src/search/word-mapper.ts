// Replaces each word of a text, and drops what lies between. All indexed text passes through here, so it works on
// bytes and remembers each word's replacement: cutting words out as strings took twice as long.

const SLOTS = 1 << 17;
const STORE_BYTES = 1 << 21;
const MAX_KEPT_BYTES = 255;
/** Letters, digits, `_`, and every byte of a character past ASCII. */
const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);

/** The mapper joins the replacements with spaces. `replace` must depend on its word alone. */
export function createWordMapper(replace: (word: string) => string): (text: string) => string {
  // A slot, chosen by hash, leads to an entry of the store: two lengths, the word, its replacement. Entry 0 is empty.
  const slots = new Int32Array(SLOTS);
  const store = Buffer.alloc(STORE_BYTES);
  let stored = 2;
  let input = Buffer.alloc(0);
  let output = Buffer.alloc(0);
  let written = 0;

  function append(source: Buffer, start: number, end: number): void {
    if (written + end - start > output.length) output = Buffer.concat([output], 2 * (written + end - start));
    const target = output;
    let to = written;
    for (let at = start; at < end; at++) target[to++] = source[at] as number;
    written = to;
  }

  function appendNew(start: number, end: number, slot: number): void {
    const text = replace(input.toString('utf8', start, end));
    const replacement = Buffer.from(text && ` ${text}`);
    append(replacement, 0, replacement.length);
    if (Math.max(end - start, replacement.length) > MAX_KEPT_BYTES) return;
    if (stored + 2 + 2 * MAX_KEPT_BYTES > STORE_BYTES) {
      slots.fill(0);
      stored = 2;
    }
    slots[slot] = stored;
    store[stored++] = end - start;
    store[stored++] = replacement.length;
    for (let at = start; at < end; at++) store[stored++] = input[at] as number;
    store.set(replacement, stored);
    stored += replacement.length;
  }

  function appendWord(bytes: Buffer, start: number, end: number, hash: number): void {
    const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    const entry = slots[slot] as number;
    const offset = entry + 2 - start;
    let at = store[entry] === end - start ? start : end + 1;
    while (at < end && store[offset + at] === bytes[at]) at++;
    if (at === end) append(store, offset + end, offset + end + (store[entry + 1] as number));
    else appendNew(start, end, slot);
  }

  return (text) => {
    if (input.length <= text.length * 3) input = Buffer.alloc(text.length * 3 + 1);
    const bytes = input;
    const length = bytes.write(text);
    bytes[length] = 0;
    written = 0;
    for (let at = 0; at < length; at++) {
      const start = at;
      let hash = 0;
      for (; IN_WORD[bytes[at] as number] === 1; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
      if (at > start) appendWord(bytes, start, at, hash);
    }
    return output.toString('utf8', 1, written);
  };
}

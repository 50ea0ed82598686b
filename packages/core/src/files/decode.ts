import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 4096;

/** UTF-16 without a byte order mark shows as a NUL in every other byte of mostly ASCII text. */
export function utf16Order(bytes: Uint8Array): 'le' | 'be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'be';
  if (!bytes.subarray(0, SAMPLE_BYTES).includes(0)) return undefined;
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let even = 0;
  let odd = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2] === 0) even++;
    if (bytes[pair * 2 + 1] === 0) odd++;
  }
  if (odd > pairs / 2 && even === 0) return 'le';
  return even > pairs / 2 && odd === 0 ? 'be' : undefined;
}

/** Windows-1252 differs from Latin-1 only in these 32 codes, which some Node versions decode wrongly. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decodeSingleBytes(buffer: Buffer): string {
  return buffer.toString('latin1').replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

/** Text from UTF-8, UTF-16 or Windows-1252, without its byte order mark. Undefined for binary data. */
export function decodeBytes(bytes: Uint8Array): string | undefined {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const order = utf16Order(buffer);
  let text: string;
  if (order === 'le') text = buffer.toString('utf16le');
  else if (order === 'be')
    text = Buffer.from(buffer.subarray(0, buffer.length & ~1))
      .swap16()
      .toString('utf16le');
  else if (isUtf8(buffer)) text = buffer.toString('utf8');
  else if (buffer.includes(0)) return undefined;
  else text = decodeSingleBytes(buffer);
  // A stray NUL in a string literal is still source; many of them are not.
  if (text.slice(0, SAMPLE_BYTES).split('\0', 4).length > 3) return undefined;
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** As `decodeBytes`, with every line ending as `\n`. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeBytes(bytes);
  return text?.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

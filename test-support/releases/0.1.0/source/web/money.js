// Saved with a byte order mark and CRLF.
export function roundCents(amount) {
  return Math.round(amount * 100) / 100;
}
export const BANNER = `two
lines`;

/** FNV-1a. Quick, and good enough where a collision costs only spare work. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash | 0;
}

export function checksum(numbers: Int32Array): number {
  let hash = numbers.length;
  for (let at = 0; at < numbers.length; at++) hash = (Math.imul(hash, 31) + (numbers[at] as number)) | 0;
  return hash;
}

/** A running 60-bit digest of tokens. Memory stores these, so the arithmetic must never change. */
export class TokenDigest {
  private high = 0x1b873593;
  private low = 0x2545f491;
  count = 0;

  mark(value: number): void {
    this.high = Math.imul(this.high ^ value, 0x85ebca6b);
    this.high ^= this.high >>> 15;
    this.low = Math.imul(this.low + value, 0xc2b2ae35) ^ this.high;
    this.low ^= this.low >>> 13;
  }

  token(text: string): void {
    this.count++;
    this.mark(hash32(text));
  }

  toString(): string {
    return `${(this.high >>> 2).toString(16)}-${(this.low >>> 2).toString(16)}`;
  }
}

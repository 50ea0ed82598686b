/** A direction, scaled so that its largest part fills a byte. */
export type Vector = Int8Array;

export function quantize(values: ArrayLike<number>): Vector {
  let largest = Number.MIN_VALUE;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at] as number));
  const vector = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) vector[at] = Math.round(((values[at] as number) / largest) * 127);
  return vector;
}

const product = (a: Vector, b: Vector, at: number): number => Math.imul(a[at] as number, b[at] as number);

/** Four at a time, since a search with a model spends most of its time here. */
export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  let at = 0;
  for (const end = a.length - 3; at < end; at += 4) {
    sum = (sum + product(a, b, at) + product(a, b, at + 1) + product(a, b, at + 2) + product(a, b, at + 3)) | 0;
  }
  for (; at < a.length; at++) sum += product(a, b, at);
  return sum;
}

export const lengthOf = (vector: Vector): number => Math.sqrt(dot(vector, vector)) || 1;

export const cosine = (a: Vector, b: Vector): number => dot(a, b) / (lengthOf(a) * lengthOf(b));

/** A direction, scaled so that its largest part fills a byte. */
export type Vector = Int8Array;

export function quantize(values: ArrayLike<number>): Vector {
  let largest = Number.MIN_VALUE;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at] as number));
  const vector = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) vector[at] = Math.round(((values[at] as number) / largest) * 127);
  return vector;
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum = (sum + (a[at] as number) * (b[at] as number)) | 0;
  return sum;
}

export const lengthOf = (vector: Vector): number => Math.sqrt(dot(vector, vector)) || 1;

export const cosine = (a: Vector, b: Vector): number => dot(a, b) / (lengthOf(a) * lengthOf(b));

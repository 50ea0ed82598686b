// Reads the number types that static models use: an 8-byte length, a JSON header, then the data.
import { isRecord } from '../../support/collections.js';

export interface Tensor {
  shape: number[];
  values: ArrayLike<number>;
}

function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  return (bits & 0x8000 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

function fromHalves(buffer: ArrayBuffer): Float32Array {
  const table = Float32Array.from({ length: 1 << 16 }, (_, bits) => halfToNumber(bits));
  const halves = new Uint16Array(buffer);
  const values = new Float32Array(halves.length);
  for (let at = 0; at < halves.length; at++) values[at] = table[halves[at] as number] as number;
  return values;
}

const READERS: Record<string, (buffer: ArrayBuffer) => ArrayLike<number>> = {
  F16: fromHalves,
  F32: (buffer) => new Float32Array(buffer),
  F64: (buffer) => new Float64Array(buffer),
  I8: (buffer) => new Int8Array(buffer),
  I32: (buffer) => new Int32Array(buffer),
  I64: (buffer) => Array.from(new BigInt64Array(buffer), Number),
};

/** Undefined when the file has no tensor of this name. Throws when the file is malformed. */
export function readTensor(file: Buffer, name: string): Tensor | undefined {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  if (dataStart > file.length) throw new Error('model.safetensors is cut off, or in another format');
  const entry: unknown = JSON.parse(file.toString('utf8', 8, dataStart))[name];
  if (!isRecord(entry)) return undefined;
  const { dtype, shape, data_offsets: offsets } = entry as { dtype: string; shape: number[]; data_offsets: number[] };
  const read = Object.hasOwn(READERS, dtype) ? READERS[dtype] : undefined;
  if (!read) throw new Error(`the tensor ${name} has the unknown type ${dtype}`);
  // Copied, since a typed array must start at a multiple of its element's size.
  const values = read(new Uint8Array(file.subarray(...offsets.map((offset) => dataStart + offset))).buffer);
  if (values.length !== shape.reduce((size, side) => size * side, 1)) throw new Error('model.safetensors is cut off');
  return { shape, values };
}

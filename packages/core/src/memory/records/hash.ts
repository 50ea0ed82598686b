import { lazyModule } from '../../support/lazy.js';

const crypto = lazyModule<typeof import('node:crypto')>('node:crypto');

export const sha256 = (text: string): string => crypto().createHash('sha256').update(text).digest('hex');

export const randomId = (): string => crypto().randomUUID();

/** The same UUID (version 8) for the same text, in every store. */
export function idFrom(text: string): string {
  return sha256(text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function pythonJson(value: string | string[] | null): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(', ')}]`;
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\u007f-\uffff]/g, escaped);
}

/** SHA-256 of the fields as Python's `json.dumps(sort_keys=True)` writes them, which is how AgentMemory hashes. */
export function pythonHash(fields: Record<string, string | string[] | null>): string {
  const pairs = Object.keys(fields)
    .sort()
    .map((key) => `"${key}": ${pythonJson(fields[key] ?? null)}`);
  return sha256(`{${pairs.join(', ')}}`);
}

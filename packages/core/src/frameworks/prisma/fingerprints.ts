// Splits a model's text among its fields, so that an edit of one field changes that field alone.
import { TokenDigest } from '../../support/hash.js';
import { type Block, type Field, indexedBy, keysOf, type Row } from './blocks.js';

export function digestOf(tokens: readonly string[]): TokenDigest {
  const digest = new TokenDigest();
  for (const token of tokens) digest.token(token);
  return digest;
}

/** What is left without the fields and the indexes on them. */
export function ownFingerprintOfModel({ keyword, rows }: Block, fields: readonly Field[]): string {
  const taken = new Set(fields.map(({ line }) => line));
  const rest = rows.filter((row) => !taken.has(row.line) && indexedBy(row).length === 0);
  return digestOf([keyword, ...rest.flatMap(({ tokens }) => tokens)]).toString();
}

/** With the indexes and keys that name it. Renaming another field in one of those is no change to this one. */
export function ownFingerprintOfField({ rows }: Block, field: Field): string {
  const shared = (row: Row): string[] => {
    const names = [...indexedBy(row), ...keysOf(row)];
    if (!names.includes(field.name)) return [];
    return row.tokens.map((token) => (token !== field.name && names.includes(token) ? '' : token));
  };
  return digestOf([...field.tokens.slice(1), ...rows.flatMap(shared)]).toString();
}

import { emptyFacts, type FileFacts } from '../../model/facts.js';
import { TokenDigest } from '../../support/hash.js';
import { noteAccess } from './note.js';
import { readTokens } from './read.js';
import type { SqlAccess } from './reading.js';
import { type Token, tokenize } from './tokens.js';

/** `GO` and `DELIMITER` end a statement as `;` does. */
const BATCH_END = /^[ \t]*(?:go|delimiter[ \t]+\S+)[ \t]*(?=\r?$)/gim;

/** To one table from one file, since a dump may have a statement for each row. */
const MAX_WRITES = 50;

/** Of all but the definitions that have a signature, and the marks that part them. */
function digestOfRest(tokens: readonly Token[], accesses: readonly SqlAccess[]): string {
  const signed = new Set(accesses.flatMap(({ signed = [] }) => signed));
  const digest = new TokenDigest();
  for (const [at, token] of tokens.entries()) {
    const touches = (ahead: number): boolean => signed.has(tokens[at + ahead] as Token);
    const isSeparator = token.key === ';' || (token.key === ',' && (touches(-1) || touches(1)));
    if (!signed.has(token) && !isSeparator) digest.token(token.text);
  }
  // A cascade bears on those who delete from the other table, and they name none of this one's columns.
  for (const { name, cascade } of accesses) if (cascade) digest.token(`${name} ${cascade.parent} ${cascade.onDelete}`);
  return digest.toString();
}

export function extractSql(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const tokens = tokenize(text.replace(BATCH_END, ';'));
  const writes = new Map<string | undefined, number>();
  const accesses = readTokens(tokens, 'certain');
  for (const access of accesses) {
    if (access.verb === 'write') writes.set(access.name, (writes.get(access.name) ?? 0) + 1);
    if (access.verb !== 'write' || (writes.get(access.name) ?? 0) <= MAX_WRITES)
      noteAccess(facts, { from: '', line: 1 }, access);
  }
  const digest = new TokenDigest();
  for (const { text: token } of tokens) digest.token(token);
  facts.fingerprint = digest.toString();
  facts.looseFingerprint = facts.loadFingerprint = digestOfRest(tokens, accesses);
  return facts;
}

import { emptyFacts, type FileFacts } from '../../model/facts.js';
import { TokenDigest } from '../../support/hash.js';
import { noteAccess } from './note.js';
import { readTokens } from './read.js';
import { tokenize } from './tokens.js';

/** `GO` and `DELIMITER` end a statement as `;` does. */
const BATCH_END = /^[ \t]*(?:go|delimiter[ \t]+\S+)[ \t]*(?=\r?$)/gim;

/** To one table from one file, since a dump may have a statement for each row. */
const MAX_WRITES = 50;

export function extractSql(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const tokens = tokenize(text.replace(BATCH_END, ';'));
  const writes = new Map<string | undefined, number>();
  for (const access of readTokens(tokens, 'certain')) {
    if (access.verb === 'write') writes.set(access.name, (writes.get(access.name) ?? 0) + 1);
    if (access.verb !== 'write' || (writes.get(access.name) ?? 0) <= MAX_WRITES)
      noteAccess(facts, { from: '', line: 1 }, access);
  }
  const digest = new TokenDigest();
  for (const { text: token } of tokens) digest.token(token);
  facts.fingerprint = facts.loadFingerprint = digest.toString();
  return facts;
}

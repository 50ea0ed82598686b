import { TokenDigest } from '../../support/hash.js';
import { emptyFacts, type FileFacts } from '../facts.js';
import { noteAccess } from './note.js';
import { readTokens } from './read.js';
import { tokenize } from './tokens.js';

/** `GO` and `DELIMITER` end a statement as `;` does. */
const BATCH_END = /^[ \t]*(?:go|delimiter[ \t]+\S+)[ \t]*(?=\r?$)/gim;

export function extractSql(_path: string, text: string): FileFacts {
  const facts = emptyFacts();
  const tokens = tokenize(text.replace(BATCH_END, ';'));
  let last = '';
  for (const access of readTokens(tokens, 'certain')) {
    // A dump's thousand inserts into one table are one access.
    const key = `${access.verb} ${access.name}`;
    if (key !== last || access.verb === 'read') noteAccess(facts, { from: '', line: 1 }, access);
    last = key;
  }
  const digest = new TokenDigest();
  for (const { text: token } of tokens) digest.token(token);
  facts.fingerprint = facts.loadFingerprint = digest.toString();
  return facts;
}

// Which names say that their value is a secret.
import type { Bar } from './values.js';

/** A quick first test, since nearly every word fails it. */
export const HINT = /pass|pw|psk|secret|token|key|auth|cred|salt|sig|sess|pat\b|pin\b|login/i;

/** People choose these, so a plain word may be one. */
const PASSWORD =
  /(?:pass(?:word|wd|phrase|code|wort)|secret|requirepass|masterauth|(?:db|ssh|store|key|smtp|user|admin|root)(?:pass|pwd?)|psk)$/;
/** These are also a test's result and a folder. */
const SHORT_PASSWORD = /^(?:pass|pwd?)$/;
const KEY =
  /(?:api|access|private|secret|auth|signing|encryption|master|license|account|app|client|subscription|shared|admin|service)key$/;
/** Their value is more often a name, an id or a setting than a secret. */
const DOUBTFUL =
  /^(?:key|auth|salt|sig|signature|pat|session|sess|(?:j|php)?sess(?:ion)?id|tokens|keys|secrets|passwords)$/;
/** Say that a key is not secret, or is no credential at all. */
const HARMLESS =
  /^(?:public|pub|publishable|cache|primary|foreign|partition|sort|idempotency|page|next|lookup|row|object)$/;
/** May follow the word that matters, as in `DB_PASSWORD_PROD` and `SECRET_KEY_BASE`. */
const QUALIFIER = /^(?:\d+|prod|production|live|staging|stage|dev|test|local|base|value|old|new|admin)$/;

/** `dbPassword2` and `DB_PASSWORD_2` are both `db`, `password` and `2`. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

export const isVariableName = (name: string): boolean => /^[A-Z][A-Z\d_]+$/.test(name);

/** How much the value under a name must look like a secret. Undefined if the name does not suggest one. */
export function barOfName(name: string): Bar | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && QUALIFIER.test(words.at(-1) ?? '')) words.pop();
  const [last = '', before = ''] = words.toReversed();
  if (/^(?:key|token)$/.test(last) && HARMLESS.test(before)) return undefined;
  if (PASSWORD.test(last) || (last.endsWith('key') && KEY.test(before + last))) return 'any';
  if (SHORT_PASSWORD.test(last))
    return isVariableName(name) || /^(?:db|smtp|mail|ssh|become|ftp|proxy|admin|user|root|)$/.test(before)
      ? 'any'
      : 'mixed';
  if (name.endsWith('PIN') && last === 'pin') return 'any';
  if (last.endsWith('token')) return isVariableName(name) && name !== 'TOKEN' ? 'any' : 'mixed';
  if (/^(?:credentials?|creds)$/.test(last)) return 'mixed';
  if (DOUBTFUL.test(last)) return 'random';
  // `password_file` and `TOKEN_TTL` are about a secret, and hold none. `API_TOKEN_GITHUB` may.
  const isAboutOne = words.some((word) => PASSWORD.test(word) || /^(?:token|api|apikey)$/.test(word));
  return isAboutOne && last !== 'id' ? 'random' : undefined;
}

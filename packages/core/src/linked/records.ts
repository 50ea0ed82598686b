// Links are kept in the user's state folder, so that a cloned project cannot lead cograph outside its root. Each is a
// file of its own, written whole, so no writer has to read what another may be changing.

import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findCheckout } from '../files/checkout.js';
import { ifPresent, readTextIfPresent } from '../files/read.js';
import { isRecord } from '../support/collections.js';
import { TokenDigest } from '../support/hash.js';
import { stateFolder } from '../support/state-folder.js';

export interface End {
  /** The checkout that was linked. */
  root: string;
  /** The same project in the repository's main checkout. All worktrees have one home, and so share their links. */
  home: string;
}

export interface LinkRecord {
  /** The first is where the link was made. */
  ends: [End, End];
  sharesDatabase: boolean;
}

export const RECORD_FORMAT = 1;

const linksFolder = (): string => join(stateFolder(), 'links');

export function endAt(root: string): End {
  const checkout = findCheckout(root);
  return { root, home: checkout ? join(checkout.main, relative(checkout.top, root)) : root };
}

function digestOf(text: string): string {
  const digest = new TokenDigest();
  for (const character of text) digest.token(character);
  return `${digest}`;
}

/** The name has both homes in it, so that a project finds its links without opening those of others. */
export function fileOfRecord({ ends }: LinkRecord): string {
  const roots = ends.map(({ root }) => root).sort();
  const homes = ends.map(({ home }) => digestOf(home)).sort();
  return join(linksFolder(), `${[...homes, digestOf(roots.join('\0'))].join('_')}.json`);
}

export function recordFilesOf(root: string): string[] {
  const names = ifPresent(() => readdirSync(linksFolder())) ?? [];
  if (names.length === 0) return [];
  const own = digestOf(endAt(root).home);
  const isOwn = (name: string): boolean => name.endsWith('.json') && name.split('_', 2).includes(own);
  return names
    .filter(isOwn)
    .sort()
    .map((name) => join(linksFolder(), name));
}

const isEnd = (value: unknown): value is End =>
  isRecord(value) && typeof value.root === 'string' && typeof value.home === 'string';

/** Undefined for a file that is not a record, or is one in a later format. */
export function readRecord(file: string): LinkRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(readTextIfPresent(file) ?? '');
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (!isRecord(value) || value.format !== RECORD_FORMAT || !Array.isArray(value.ends)) return undefined;
  const [one, other]: unknown[] = value.ends;
  return isEnd(one) && isEnd(other) ? { ends: [one, other], sharesDatabase: value.sharesDatabase === true } : undefined;
}

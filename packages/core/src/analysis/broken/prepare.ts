// What finding breakage has to wait for, which cannot be done inside a snapshot.

import type { DiffRange } from '../../api/types/impact.js';
import { languageOf } from '../../frameworks/registry.js';
import type { ContractReader } from '../../model/contracts.js';
import type { Language } from '../../model/language.js';
import { throwIfAborted } from '../../support/errors.js';
import { type FileChange, factsOf } from '../diff/compare.js';
import { readGitChanges } from '../diff/git-changes.js';
import type { Overlay } from '../diff/overlay.js';
import type { Readers } from './state.js';

export interface Prepared {
  readers: Readers;
  /** Where the diff does not end at the working tree: the files that differ there, as they were at its start. */
  unlike: Overlay;
}

const loaded = new Map<Language, ContractReader>();

async function loadReaders(changes: readonly FileChange[]): Promise<Readers> {
  for (const { path, oldPath, cosmetic } of changes) {
    for (const language of cosmetic ? [] : [languageOf(path), languageOf(oldPath)])
      if (language?.loadContracts && !loaded.has(language)) loaded.set(language, await language.loadContracts());
  }
  return loaded;
}

async function readUnlike(
  root: string,
  range: DiffRange,
  diff: readonly FileChange[],
  signal?: AbortSignal,
): Promise<Overlay> {
  const endsAtWorkingTree = !range.staged && !range.base?.includes('..');
  if (endsAtWorkingTree || diff.length === 0) return new Map();
  const inDiff = new Map(diff.map((change) => [change.path, change]));
  const all = await readGitChanges(root, range, signal, 'working tree');
  const changes = all.filter(({ path, unlisted }) => !path.startsWith('../') && !unlisted);
  const differing = changes.filter(
    ({ path, oldPath, after }) => inDiff.get(path)?.oldPath !== oldPath || inDiff.get(path)?.after !== after,
  );
  const overlay: Overlay = new Map(differing.map(({ path }) => [path, undefined]));
  for (const { status, oldPath, before: text } of differing) {
    throwIfAborted(signal);
    if (status !== 'added') overlay.set(oldPath, { text, facts: await factsOf(oldPath, text) });
  }
  return overlay;
}

export async function prepareBreakage(
  root: string,
  range: DiffRange,
  diff: readonly FileChange[],
  signal?: AbortSignal,
): Promise<Prepared> {
  return { readers: await loadReaders(diff), unlike: await readUnlike(root, range, diff, signal) };
}

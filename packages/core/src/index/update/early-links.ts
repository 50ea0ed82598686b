// In a first build, the main thread links while the workers still parse. A file's turn comes when all that its imports
// lead to has been read. That is only a guess at what it will ask, so every answer that it got too early is noted, and
// then the file is left to `relink`.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { languageOf } from '../../frameworks/registry.js';
import { draftKeys, Lookup, lookupKey } from '../../link/lookups.js';
import type { Wrappers } from '../../link/wiring/drafts.js';
import { createWorld, type World } from '../../link/world.js';
import { pushTo } from '../../support/collections.js';
import { throwIfAborted } from '../../support/errors.js';
import { DamagedIndexError } from '../store/codec.js';
import { draftReader } from '../store/wiring.js';
import { fileIdOf } from '../store/write.js';
import type { ReadFile } from './read-file.js';
import { isLinkedEarly, type ReadOrder } from './read-order.js';
import { linkOne, type Relinking, sourceOf } from './relink.js';

export interface EarlyLinker {
  /** Call when a file has been stored. */
  hear(file: ReadFile): void;
  /** Links for a moment. False if no file's turn has come. */
  work(): boolean;
  /** Call when all files are stored. Gives those that are linked for good. */
  finish(): Promise<string[]>;
}

/** The workers get their next files only between two stretches of work. */
const STRETCH_MS = 10;
/** Finding whose turn it is takes a pass over the waiting files' imports, so it is done at most this often. */
const MAX_SURVEYS = 100;
/** Forgetting takes a pass over all that is memoised, so it waits until this many times more files have been read. */
const FORGETTING_FACTOR = 1.25;

class NotReadYet extends Error {
  readonly path: string;
  constructor(path: string) {
    super();
    this.path = path;
  }
}

function importedFiles(world: World, { path, facts }: ReadFile): string[] {
  const language = languageOf(path);
  return (facts?.imports ?? []).flatMap(([specifier, kind]) => {
    const found = kind === 'pattern' ? undefined : language?.resolve?.(specifier, path, world, kind);
    return [...(found?.kind === 'files' ? found.files : []), ...(found?.companions ?? [])];
  });
}

export function startEarlyLinking(update: Relinking, paths: readonly string[], order: ReadOrder): EarlyLinker {
  const { writer, stored, call } = update;
  const unread = new Set(paths);
  /** Those that have been read, but have not had their turn. */
  const waiting = new Set<string>();
  /** For an unread or a waiting file: those that wait for it. */
  const importers = new Map<string, string[]>();
  const ready: string[] = [];
  let surveyedAt = paths.length;

  const wrappersIn = (path: string): Wrappers => stored.wrappers(fileIdOf(writer, path) ?? 0);
  const drafts = draftReader(wrappersIn);
  let clock = 0;
  const linkedAt = new Map<string, number>();
  /** When each lookup last got another answer. */
  const alteredAt = new Map<number, number>();
  /** The keys whose providers any file has asked for, and those that have got more since they were memoised. */
  const asked = new Set<string>();
  const outdated = new Set<string>();
  let forgottenAt = 0;

  function checked(path: string): string {
    if (unread.has(path)) throw new NotReadYet(path);
    return path;
  }
  const source = sourceOf(update, drafts, paths);
  const world = createWorld({
    ...source,
    surface: (path) => source.surface(checked(path)),
    definitions: (path) => source.definitions(checked(path)),
    providers(key) {
      asked.add(key);
      return source.providers(key);
    },
  });

  function forgetOutdated(): void {
    const read = paths.length - unread.size;
    if (outdated.size === 0 || (unread.size > 0 && read < forgottenAt * FORGETTING_FACTOR)) return;
    const keys = [...outdated].map((key) => lookupKey(Lookup.providers, key));
    clock++;
    for (const key of keys) alteredAt.set(key, clock);
    world.forget(new Set(keys));
    outdated.clear();
    forgottenAt = read;
  }

  function waitFor(path: string, others: readonly string[]): void {
    waiting.add(path);
    for (const other of others) if (unread.has(other) || waiting.has(other)) pushTo(importers, other, path);
    order.hurry(others);
  }

  function survey(): void {
    if (unread.size > 0 && surveyedAt - unread.size < paths.length / MAX_SURVEYS) return;
    surveyedAt = unread.size;
    const held = new Set([...importers.keys()].filter((path) => unread.has(path)));
    for (const path of held) for (const importer of importers.get(path) ?? []) held.add(importer);
    // Those read last come off first. They tend to be the imported ones, whose wrappers the others call.
    for (const path of waiting) {
      if (held.has(path)) continue;
      waiting.delete(path);
      importers.delete(path);
      ready.push(path);
    }
  }

  function link(path: string): void {
    try {
      const keys = linkOne(update, world, drafts, path);
      linkedAt.set(path, ++clock);
      for (const key of keys) alteredAt.set(key, clock);
    } catch (error) {
      // An edge to a file that is not stored yet looks like damage. If that is what it is, `relink` meets it again.
      if (!(error instanceof NotReadYet || error instanceof DamagedIndexError)) throw error;
      // It may have stored its wrappers before that, and then nobody has heard of them.
      for (const key of draftKeys([], wrappersIn(path))) alteredAt.set(key, ++clock);
      if (error instanceof NotReadYet) waitFor(path, [error.path]);
    }
  }

  function work(): boolean {
    if (ready.length === 0) survey();
    if (ready.length === 0) return false;
    forgetOutdated();
    const end = performance.now() + STRETCH_MS;
    do link(ready.pop() as string);
    while (ready.length > 0 && performance.now() < end);
    return true;
  }

  return {
    hear(file) {
      const { path, facts } = file;
      unread.delete(path);
      for (const [key] of facts?.provides ?? []) if (asked.has(key)) outdated.add(key);
      if (!facts || !isLinkedEarly(path)) return;
      forgetOutdated();
      waitFor(path, importedFiles(world, file));
    },
    work,
    async finish() {
      forgetOutdated();
      while (work()) {
        call.onProgress?.({ phase: 'linking', done: linkedAt.size, total: update.toLink.size });
        await nextTurn();
        throwIfAborted(call.signal);
      }
      const pathsById = new Map([...writer.added].map(([path, id]) => [id, path]));
      for (const [id, keys] of stored.lookupsAmong(new Set(alteredAt.keys()))) {
        const path = pathsById.get(id) ?? '';
        if (keys.some((key) => (alteredAt.get(key) ?? 0) > (linkedAt.get(path) ?? 0))) linkedAt.delete(path);
      }
      return [...linkedAt.keys()];
    },
  };
}

// In a first build, the main thread links while the workers still parse. A file's turn comes when all that its imports
// lead to has been read. That is only a guess at what it will ask, so every answer that it got too early is noted, and
// then the file is left to `relink`.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { languageOf } from '../../frameworks/registry.js';
import { draftKeys, Lookup, lookupKey } from '../../link/lookups.js';
import type { Draft } from '../../link/wiring/drafts.js';
import type { World } from '../../link/world.js';
import { pushTo } from '../../support/collections.js';
import { throwIfAborted } from '../../support/errors.js';
import type { FactReader } from '../store/facts.js';
import { wrappersOf } from '../store/wiring.js';
import type { ReadFile } from './read-file.js';
import { isLinkedEarly, type ReadOrder } from './read-order.js';
import { linkOne, type Relinking, worldOf } from './relink.js';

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
/** A new world starts with nothing memoised, so one is made only when this many times more files have been read. */
const RENEWAL_FACTOR = 1.5;

class NotReadYet extends Error {
  readonly fileId: number;
  constructor(fileId: number) {
    super();
    this.fileId = fileId;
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
  // An edge may lead to a file that is stored later.
  const pathsById = new Map(paths.map((path) => [writer.state.nextId++, path]));
  for (const [id, path] of pathsById) writer.fileIds.set(path, id);
  const unread = new Set(paths);
  /** Those that have been read, but have not had their turn. */
  const waiting = new Set<string>();
  /** For an unread or a waiting file: those that wait for it. */
  const importers = new Map<string, string[]>();
  const ready: string[] = [];
  let surveyedAt = paths.length;

  const drafts = new Map<string, Draft[]>();
  let clock = 0;
  const linkedAt = new Map<string, number>();
  /** When each lookup last got another answer. */
  const alteredAt = new Map<number, number>();
  /** The keys whose providers any file has asked for, and those that have got more since this world was made. */
  const asked = new Set<string>();
  const outdated = new Set<string>();
  let renewedAt = 0;

  function checked(id: number | undefined): number | undefined {
    if (id !== undefined && unread.has(pathsById.get(id) ?? '')) throw new NotReadYet(id);
    return id;
  }
  const guarded: FactReader = {
    ...stored,
    surface: (id) => stored.surface(checked(id)),
    definitions: (id) => stored.definitions(checked(id)),
    providers(key) {
      asked.add(key);
      return stored.providers(key);
    },
  };
  const newWorld = (): World => worldOf({ ...update, stored: guarded }, drafts);
  let world = newWorld();

  function renewWorld(): void {
    const read = paths.length - unread.size;
    if (outdated.size === 0 || (unread.size > 0 && read < renewedAt * RENEWAL_FACTOR)) return;
    clock++;
    for (const key of outdated) alteredAt.set(lookupKey(Lookup.providers, key), clock);
    outdated.clear();
    renewedAt = read;
    world = newWorld();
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
      if (!(error instanceof NotReadYet)) throw error;
      // It may have stored its wrappers in an earlier round, and then nobody has heard of them.
      const wrappers = wrappersOf(writer.db, writer.fileIds.get(path) ?? 0);
      for (const key of draftKeys([], wrappers)) alteredAt.set(key, ++clock);
      waitFor(path, [pathsById.get(error.fileId) ?? '']);
    }
  }

  function work(): boolean {
    if (ready.length === 0) survey();
    if (ready.length === 0) return false;
    renewWorld();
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
      renewWorld();
      waitFor(path, importedFiles(world, file));
    },
    work,
    async finish() {
      renewWorld();
      while (work()) {
        call.onProgress?.({ phase: 'linking', done: linkedAt.size, total: update.toLink.size });
        await nextTurn();
        throwIfAborted(call.signal);
      }
      for (const [id, keys] of stored.lookupsAmong(new Set(alteredAt.keys()))) {
        const path = pathsById.get(id) ?? '';
        if (keys.some((key) => (alteredAt.get(key) ?? 0) > (linkedAt.get(path) ?? 0))) linkedAt.delete(path);
      }
      return [...linkedAt.keys()];
    },
  };
}

// The second half of an update: link the files that a change bears on, then join what their frameworks say.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallOptions } from '../../api/types/calls.js';
import { mayBeReadAsConfig } from '../../files/ignore-rules.js';
import { withChanges } from '../../files/path-index.js';
import { readProjectText } from '../../files/read.js';
import { isTestPath, languageOf } from '../../frameworks/registry.js';
import { linkFile } from '../../link/link-file.js';
import { draftKeys } from '../../link/lookups.js';
import { createWorld, type World, type WorldSource } from '../../link/world.js';
import { throwIfAborted } from '../../support/errors.js';
import type { FactReader } from '../store/facts.js';
import { readOutsideFile } from '../store/outside-files.js';
import { type DraftReader, draftReader, replaceWrappers } from '../store/wiring.js';
import { fileIdOf, type Writer, writeLinks, writeStatements } from '../store/write.js';
import { rejoin } from './rejoin.js';

export interface Relinking {
  root: string;
  writer: Writer;
  stored: FactReader;
  call: CallOptions;
  /** The lookups whose answers this update alters. */
  altered: Set<number>;
  toLink: Set<string>;
}

const LINKS_PER_TURN = 50;

/** `coming` are the files that the update has yet to add. */
export function sourceOf(
  { root, writer, stored }: Relinking,
  drafts: DraftReader,
  coming: readonly string[] = [],
): WorldSource {
  const { db } = writer;
  const paths = withChanges(writer.files.paths, [...writer.added.keys(), ...coming], writer.removed);
  return {
    root,
    paths,
    languageOf,
    surface: (path) => stored.surface(fileIdOf(writer, path)),
    definitions: (path) => stored.definitions(fileIdOf(writer, path)),
    drafts: drafts.of,
    providers: stored.providers,
    text(path) {
      if (paths.has(path)) return readProjectText(root, path);
      return mayBeReadAsConfig(path) ? readOutsideFile(root, db, path) : undefined;
    },
  };
}

/** Returns the lookups that now have other answers, because the file's wrappers changed. */
export function linkOne({ writer, stored }: Relinking, world: World, drafts: DraftReader, path: string): number[] {
  const { db } = writer;
  const id = fileIdOf(writer, path);
  const body = stored.body(id);
  if (id === undefined || !body) return [];
  const keys: number[] = [];
  for (;;) {
    const linked = linkFile(world, path, body);
    const before = replaceWrappers(db, id, linked.wrappers);
    const changed = before ? draftKeys(before, linked.wrappers) : [];
    if (before) drafts.forget(path);
    keys.push(...changed);
    // A file's wrappers may call each other. Each round adds a level, and there are only so many.
    if (changed.some((key) => linked.lookups.includes(key))) continue;
    writeLinks(writer, path, linked);
    writeStatements(writer, path, id, linked.statements);
    return keys;
  }
}

async function linkAll(update: Relinking): Promise<void> {
  const { writer, stored, call, toLink } = update;
  const drafts = draftReader((path) => stored.wrappers(fileIdOf(writer, path) ?? 0));
  const world = createWorld(sourceOf(update, drafts));
  const added = new Map([...writer.added].map(([path, id]) => [id, path]));
  const waiting = new Set(toLink);
  let done = 0;
  while (waiting.size > 0) {
    // Tests call many wrappers and have few, so they wait until the others are settled.
    const sources = [...waiting].filter((path) => !isTestPath(path));
    /** When each lookup last got another answer. A file that was linked after that has the new one. */
    const altered = new Map<number, number>();
    const linkedAt = new Map<string, number>();
    for (const path of sources.length > 0 ? sources : [...waiting]) {
      waiting.delete(path);
      linkedAt.set(path, ++done);
      for (const key of linkOne(update, world, drafts, path)) altered.set(key, done);
      if (done % LINKS_PER_TURN !== 0) continue;
      call.onProgress?.({ phase: 'linking', done: Math.min(done, toLink.size), total: toLink.size });
      await nextTurn();
      throwIfAborted(call.signal);
    }
    for (const [id, keys] of stored.lookupsAmong(new Set(altered.keys()))) {
      const path = added.get(id) ?? writer.files.byId.get(id)?.path ?? '';
      if (!keys.some((key) => (altered.get(key) ?? 0) > (linkedAt.get(path) ?? 0))) continue;
      waiting.add(path);
      toLink.add(path);
    }
  }
}

export async function relink(update: Relinking): Promise<void> {
  const { writer, stored, altered, toLink } = update;
  for (const id of stored.filesAsking(altered)) toLink.add(writer.files.byId.get(id)?.path ?? '');
  if (toLink.size > 0) await linkAll(update);
  rejoin(writer);
}

// The second half of an update: link the files that a change bears on, then join what their frameworks say.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallOptions } from '../../api/types/calls.js';
import { mayBeReadAsConfig } from '../../files/ignore-rules.js';
import { readProjectText } from '../../files/read.js';
import { isTestPath, languageOf } from '../../frameworks/registry.js';
import { joinWiring } from '../../link/join/join.js';
import { linkFile } from '../../link/link-file.js';
import { draftKeys } from '../../link/lookups.js';
import type { Draft } from '../../link/wiring/drafts.js';
import { createWorld, type World } from '../../link/world.js';
import { throwIfAborted } from '../../support/errors.js';
import type { FactReader } from '../store/facts.js';
import { readOutsideFile } from '../store/outside-files.js';
import { replaceRow } from '../store/wiring.js';
import { type Writer, writeJoinedEdges, writeLinks } from '../store/write.js';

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

function worldOf({ root, writer: { db, fileIds }, stored }: Relinking, drafts: Map<string, Draft[]>): World {
  return createWorld({
    root,
    paths: fileIds,
    languageOf,
    surface: (path) => stored.surface(fileIds.get(path)),
    definitions: (path) => stored.definitions(fileIds.get(path)),
    drafts: (id) => drafts.get(id) ?? [],
    providers: stored.providers,
    text(path) {
      if (fileIds.has(path)) return readProjectText(root, path);
      return mayBeReadAsConfig(path) ? readOutsideFile(root, db, path) : undefined;
    },
  });
}

/** Returns the lookups that now have other answers, because the file's wrappers changed. */
function linkOne({ writer, stored }: Relinking, world: World, drafts: Map<string, Draft[]>, path: string): number[] {
  const { db } = writer;
  const id = writer.fileIds.get(path);
  const body = stored.body(id);
  if (id === undefined || !body) return [];
  const keys: number[] = [];
  for (;;) {
    const linked = linkFile(world, path, body);
    const before = replaceRow(db, 'wrappers', id, linked.wrappers);
    const changed = before ? draftKeys(before, linked.wrappers) : [];
    for (const [wrapper] of before ?? []) drafts.delete(wrapper);
    for (const [wrapper, own] of linked.wrappers) drafts.set(wrapper, own);
    keys.push(...changed);
    // A file's wrappers may call each other. Each round adds a level, and there are only so many.
    if (changed.some((key) => linked.lookups.includes(key))) continue;
    writeLinks(writer, path, linked);
    if (replaceRow(db, 'statements', id, linked.statements)) writer.needsJoin = true;
    return keys;
  }
}

async function linkAll(update: Relinking): Promise<void> {
  const { writer, stored, call, toLink } = update;
  const drafts = stored.drafts();
  const world = worldOf(update, drafts);
  const paths = new Map([...writer.fileIds].map(([path, id]) => [id, path]));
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
      const path = paths.get(id) ?? '';
      if (!keys.some((key) => (altered.get(key) ?? 0) > (linkedAt.get(path) ?? 0))) continue;
      waiting.add(path);
      toLink.add(path);
    }
  }
}

export async function relink(update: Relinking): Promise<void> {
  const { writer, stored, altered, toLink } = update;
  const asking = new Set(stored.filesAsking(altered));
  if (asking.size > 0) for (const [path, id] of writer.fileIds) if (asking.has(id)) toLink.add(path);
  if (toLink.size > 0) await linkAll(update);
  if (writer.needsJoin) writeJoinedEdges(writer, joinWiring(stored.statements(), isTestPath));
}

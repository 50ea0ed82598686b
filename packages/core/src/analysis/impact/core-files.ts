// Why a file may matter more than its dependents alone would say.
import { patternMatcher } from '../../files/ignore-rules.js';
import { fileGraphOf, Tie } from '../../index/graph/file-graph.js';
import type { IndexView } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge } from '../../model/edges.js';

export type CoreRole = 'declared' | 'central' | 'entry' | 'public';

const CENTRAL_SHARE = 0.05;
const MIN_CENTRAL_USERS = 5;
const ENTRY_NAME = /(^|(^|\/)(src|bin|cmd\/[^/]+)\/)(main|index|server|app|cli|__main__)\.\w+$/;

export function sourceFiles(view: IndexView): FileEntry[] {
  return view.cached('source files', () =>
    [...view.byId.values()].filter((file) => file.flags & FileFlag.hasFacts && !view.isTest(file)),
  );
}

function directUsers(view: IndexView, file: number): number {
  const files = fileGraphOf(view.graph());
  const isTest = view.cached('test marks', () => {
    const marks = new Uint8Array(view.state.nextId);
    for (const entry of view.byId.values()) if (view.isTest(entry)) marks[entry.id] = 1;
    return marks;
  });
  let users = 0;
  for (let at = files.incoming.first(file), end = files.incoming.end(file); at < end; at++) {
    const link = files.incoming.edge(at);
    if (files.ties(link) & (Tie.uses | Tie.through) && !isTest[files.from(link)]) users++;
  }
  return users;
}

/** How many direct users put a file among the most used twentieth. */
export function centralThreshold(view: IndexView): number {
  return view.cached('central threshold', () => {
    const counts = Int32Array.from(sourceFiles(view), (file) => directUsers(view, file.id)).sort();
    return Math.max(MIN_CENTRAL_USERS, counts[Math.floor(counts.length * (1 - CENTRAL_SHARE))] ?? 0);
  });
}

function isPublished(view: IndexView, file: number): boolean {
  const graph = view.graph();
  return graph.incoming.of(file).some((edge) => graph.kind(edge) === Edge.publishes);
}

export function coreRoles(view: IndexView, file: FileEntry): CoreRole[] {
  const roles: CoreRole[] = [];
  if (view.cached('core patterns', () => patternMatcher(view.config.core))(file.path)) roles.push('declared');
  if (view.isTest(file) || !(file.flags & FileFlag.hasFacts)) return roles;
  const users = directUsers(view, file.id);
  if (users >= MIN_CENTRAL_USERS && users >= centralThreshold(view)) roles.push('central');
  const barrels = fileGraphOf(view.graph()).closure([file.id], Tie.reexports);
  if (isPublished(view, file.id) || (users === 0 && ENTRY_NAME.test(file.path))) roles.push('entry');
  else if ([...barrels].some((barrel) => isPublished(view, barrel))) roles.push('public');
  return roles;
}

// A git diff as seeds for a blast radius.

import type { CallOptions } from '../../api/types/calls.js';
import type { ChangedFile, DiffRange } from '../../api/types/impact.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { folderOf } from '../../files/paths.js';
import { governedScope, languageOf } from '../../frameworks/registry.js';
import { currentWorld } from '../../index/current-world.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import { FileFlag } from '../../index/store/schema.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { resolveSpecifier } from '../../link/evaluate/exports.js';
import { isMissingExport } from '../../link/link-file.js';
import { Lookup, lookupKey } from '../../link/lookups.js';
import { Flag, NodeKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { throwIfAborted } from '../../support/errors.js';
import { columnsOfFields } from '../data/column-users.js';
import { seedData } from '../data/table-users.js';
import { type Change, emptyChange } from '../impact/change.js';
import { seedChangedFields, seedLostFields } from '../reach/fields.js';
import { isInert } from '../tests/governed.js';
import { changedColumns } from './changed-columns.js';
import { compareVersions, type FileChange } from './compare.js';
import { readGitChanges } from './git-changes.js';
import { breaksLoading, findLostEdges, type LostEdge } from './lost-edges.js';
import { findLostOpenings } from './lost-openings.js';
import { findRewiring, type LostField } from './rewiring.js';
import { seedUnlisted } from './unlisted.js';

export async function readDiff(
  root: string,
  range: DiffRange,
  { signal, onProgress }: CallOptions,
): Promise<FileChange[]> {
  const changes = await readGitChanges(root, range, signal);
  const compared: FileChange[] = [];
  for (const change of changes) {
    throwIfAborted(signal);
    onProgress?.({ phase: 'comparing', done: compared.length, total: changes.length });
    compared.push(await compareVersions(change));
  }
  return compared.sort((a, b) => compareText(a.path, b.path));
}

/** Starting or ceasing to load a module matters to all importers if that brings in code that acts on import, or fails. */
function altersLoading(snapshot: Snapshot, { path, movedImports }: FileChange): boolean {
  const world = movedImports.length > 0 ? currentWorld(snapshot) : undefined;
  const module = world?.module(path);
  const own = snapshot.byPath.get(path);
  if (!world || !module || !own) return false;
  const found = movedImports.flatMap(({ specifier, kind }) =>
    kind === 'pattern' || kind === 'mention' ? [] : resolveSpecifier(world, module, specifier, kind),
  );
  if (found.some((one) => one.kind === 'missing' || (one.kind === 'external' && one.undeclared))) return true;
  const moved = found
    .flatMap((one) => (one.kind === 'files' ? one.files : []))
    .flatMap((file) => snapshot.byPath.get(file)?.id ?? []);
  const files = snapshot.fileGraph();
  const loadedBy = (starts: number[], skipped: number[]): Set<number> => {
    const loaded = new Set(starts);
    for (const file of loaded) {
      for (const link of files.outgoing.of(file)) {
        if (files.bits(link) & Tie.loads && !(file === own.id && skipped.includes(files.to(link))))
          loaded.add(files.to(link));
      }
    }
    return loaded;
  };
  const anyway = loadedBy([own.id], moved);
  return [...loadedBy(moved, moved)].some(
    (file) => !anyway.has(file) && snapshot.file(file).flags & FileFlag.runsOnImport,
  );
}

/** Importing a name that a module does not have stops a file from loading, even if no code uses the name. */
function importsMissingName(snapshot: Snapshot, { path, newlyNamed }: FileChange): boolean {
  const world = newlyNamed.length > 0 ? currentWorld(snapshot) : undefined;
  return world !== undefined && newlyNamed.some((target) => isMissingExport(world, path, target));
}

/** The tests that are resolved under a changed config, such as a tsconfig that theirs extends. */
function testsReading(snapshot: Snapshot, files: FileChange[]): number[] {
  const configs = files.filter(({ path }) => path.endsWith('.json') && !languageOf(path));
  const readers = snapshot.facts.filesAsking(new Set(configs.map(({ path }) => lookupKey(Lookup.text, path))));
  return readers.filter((id) => snapshot.isTest(snapshot.file(id)));
}

function seedFile(snapshot: Snapshot, change: Change, file: FileChange, lostFields: readonly LostField[]): void {
  const entry = snapshot.byPath.get(file.path);
  change.paths.push(...new Set([file.path, file.oldPath]));
  if (file.status === 'deleted') change.places.push({ path: file.path });
  else change.places.push(...file.symbols.map((symbol) => ({ path: file.path, symbol })));
  if (file.status === 'deleted') return;
  if (!entry) {
    if (file.after !== undefined)
      change.unknowns.push({
        path: file.path,
        line: 1,
        code: 'outside_tree',
        reason: 'is not in the working tree, so what it reaches is not known',
      });
    return;
  }
  change.origins.add(entry.id);
  if (file.whole) change.files.push(entry.id);
  if (file.load || file.redirects || file.removedExports.length > 0 || snapshot.isTest(entry))
    change.nodes.push(entry.id);
  // A model that has lost a column's field is as it was for those who never named that column.
  const wasColumn = (member: string): boolean =>
    lostFields.some(({ path, symbol }) => path === file.oldPath && symbol === member);
  const names = new Set(file.symbols.filter((name) => !file.bereft.get(name)?.every(wasColumn)));
  const current = snapshot.symbols.inFile(entry.id);
  const edited = (file.oldFacts?.symbols ?? []).filter(({ name }) => names.has(name) && !wasColumn(name));
  seedLostFields(snapshot, change, edited, current);
  const changed = current.filter((symbol) => names.has(symbol.name));
  // After a change to `const api = { base, get() {} }`, callers of `api.get` count too: their edges lead to the method,
  // not to `api`.
  const nodesOf = ({ id, kind }: IndexedSymbol): number[] =>
    kind === 'variable' ? snapshot.graph().withMembers(id) : [id];
  // A walk from a symbol finds the calls by its bare name too, which a walk from the whole file does not.
  if (file.status !== 'modified') return;
  change.nodes.push(...changed.flatMap(nodesOf));
  change.columns.push(...columnsOfFields(snapshot, changed));
}

function seedLostEdges(snapshot: Snapshot, change: Change, edges: readonly LostEdge[]): void {
  for (const lost of edges) {
    if (lost.isBroken) change.broken.add(lost.fileId);
    const { fileId, from, to, bits } = lost;
    const user = from === '' ? undefined : snapshot.symbols.inFile(fileId).find((symbol) => symbol.name === from);
    const [node, line] = [user?.id, lost.line || user?.startLine || 1];
    const [toPath, toSymbol] = 'named' in to ? ['', to.name] : [to.path, to.symbol];
    const passesOn = node ?? (breaksLoading(lost) ? fileId : undefined);
    change.known.push({
      file: fileId,
      node: passesOn,
      typeOnly: (bits & Flag.typeOnly) !== 0,
      possible: (bits & Flag.possible) !== 0,
      ofColumn: 'named' in to && to.named === NodeKind.column,
      step: { kind: 'used', line, symbol: from, toPath, toSymbol },
    });
  }
}

export function changeOfDiff(snapshot: Snapshot, all: FileChange[]): { change: Change; changed: ChangedFile[] } {
  const change = emptyChange();
  const ignored = patternMatcher(snapshot.config.ignore);
  const inside = all.filter(({ path }) => !path.startsWith('../') && !ignored(path));
  const files = inside.map((file) => ({
    ...file,
    load: file.load || altersLoading(snapshot, file) || importsMissingName(snapshot, file),
  }));
  const real = files.filter((file) => !file.cosmetic);
  const rewiring = findRewiring(snapshot, real);
  for (const file of real) {
    if (file.unlisted) seedUnlisted(snapshot, change, file.path, file.unlisted);
    else seedFile(snapshot, change, file, rewiring.fields);
  }
  change.nodes.push(...testsReading(snapshot, real));
  change.columns.unshift(...changedColumns(snapshot, real, rewiring.fields));
  seedData(snapshot, change);
  seedChangedFields(snapshot, change);
  const lost = findLostEdges(snapshot, real);
  seedLostEdges(snapshot, change, [...lost, ...rewiring.edges]);
  change.closed = [...findLostOpenings(snapshot, real, lost), ...rewiring.openings];
  change.losesRoutes = rewiring.losesRoutes;
  for (const { path } of all.filter((file) => file.path.startsWith('../'))) {
    // A config in a folder above the root governs all of it, as one at the root would.
    const governsRoot = governedScope(path) && /^(\.\.\/?)+$/.test(folderOf(path));
    if (governsRoot) change.paths.push(path.slice(folderOf(path).length + 1));
    if (isInert(path.replace(/^(\.\.\/)+/, ''))) continue;
    change.unknowns.push({
      path,
      line: 1,
      code: 'outside_tree',
      reason: 'changed outside the project’s root, where the graph does not reach',
    });
  }
  const changed = files.map(
    ({ path, symbols, status, oldPath, removedExports, load, cosmetic }): ChangedFile => ({
      path,
      symbols: cosmetic ? [] : symbols,
      status,
      oldPath: status === 'renamed' ? oldPath : undefined,
      removedExports,
      runsOnImport: load,
      cosmetic,
    }),
  );
  return { change, changed };
}

// The project at the level of files and folders.
import type { ImportStep, Overview, OverviewLink } from '../../api/types/overview.js';
import { foldersAbove } from '../../files/paths.js';
import { isCode } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge, Flag } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { coreRoles } from '../impact/core-files.js';
import { findCycles } from './cycles.js';

const byEnds = (a: ImportStep, b: ImportStep): number =>
  compareText(a.from, b.from) || compareText(a.to, b.to) || a.line - b.line;

function importsAmong(snapshot: Snapshot, ids: ReadonlySet<number>): { links: OverviewLink[]; onLoad: ImportStep[] } {
  const graph = snapshot.graph();
  const all: OverviewLink[] = [];
  const onLoad: ImportStep[] = [];
  graph.forEachEdge((edge) => {
    if (graph.kind(edge) !== Edge.imports || graph.bits(edge) & Flag.implied) return;
    const [from, to] = [graph.fileOf(graph.from(edge)), graph.fileOf(graph.to(edge))];
    if (from === to || !ids.has(from) || !ids.has(to)) return;
    const step = { from: snapshot.file(from).path, to: snapshot.file(to).path, line: graph.line(edge) };
    const typeOnly = (graph.bits(edge) & Flag.typeOnly) !== 0;
    all.push({ ...step, typeOnly });
    if (!typeOnly && from === graph.from(edge)) onLoad.push(step);
  });
  all.sort((a, b) => Number(a.typeOnly) - Number(b.typeOnly) || a.line - b.line);
  const links = new Map(all.reverse().map((link) => [`${link.from}\0${link.to}`, link]));
  return { links: [...links.values()].sort(byEnds), onLoad: onLoad.sort(byEnds) };
}

function usesOf(snapshot: Snapshot, file: FileEntry, ids: ReadonlySet<number>): ImportStep[] {
  const files = snapshot.fileGraph();
  return [...files.incoming.of(file.id)].flatMap((link) => {
    const user = snapshot.file(files.from(link));
    if (!(files.bits(link) & (Tie.uses | Tie.through)) || !ids.has(user.id) || snapshot.isTest(user)) return [];
    return { from: user.path, to: file.path, line: snapshot.graph().line(files.edge(link)) };
  });
}

export function overviewOf(snapshot: Snapshot): Overview {
  const entries = [...snapshot.byId.values()]
    .filter(({ path, flags }) => flags & FileFlag.hasFacts && isCode(path))
    .sort((a, b) => compareText(a.path, b.path));
  const ids = new Set(entries.map(({ id }) => id));
  const uses = entries.map((file) => usesOf(snapshot, file, ids));
  const sizes = new Map<string, number>();
  for (const folder of entries.flatMap(({ path }) => foldersAbove(path)))
    sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  const { links, onLoad } = importsAmong(snapshot, ids);
  return {
    folders: [...sizes].map(([path, files]) => ({ path, files })).sort((a, b) => compareText(a.path, b.path)),
    files: entries.map((file, at) => ({
      path: file.path,
      isTest: snapshot.isTest(file),
      roles: coreRoles(snapshot, file),
      users: uses[at]?.length ?? 0,
    })),
    links,
    uses: uses.flat().sort(byEnds),
    cycles: findCycles(onLoad),
  };
}

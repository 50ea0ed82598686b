// The lines on which the graph knows that a name means something else, as `Close` does on the file that `os.Open` gives.
import type { Occurrence } from '../../api/types/search.js';
import type { Snapshot } from '../../index/snapshot.js';
import { Edge, Flag, NodeKind } from '../../model/edges.js';
import { writtenName } from '../../model/fields.js';
import { getOrCreate } from '../../support/collections.js';
import { CALL_OR_REFERENCE } from '../reach/members.js';

type IsNamesake = (line: Occurrence) => boolean;

function namesakesIn(snapshot: Snapshot, path: string, name: string, symbol: number): IsNamesake {
  const graph = snapshot.graph();
  const file = snapshot.byPath.get(path);
  if (!file) return () => false;
  const hasName = (edge: number): boolean => writtenName(snapshot.nameOf(graph.to(edge)).replace(/^.*#/, '')) === name;
  const uses = graph
    .withMembers(file.id)
    .flatMap((node) => [...graph.outgoing.of(node)])
    .filter((edge) => CALL_OR_REFERENCE.has(graph.bits(edge)) && hasName(edge));
  const isOpen = (edge: number): boolean => graph.to(edge) === symbol || (graph.bits(edge) & Flag.possible) !== 0;
  // A foreign call is stored once for its function, however often it is made. A call that may be ours has each line.
  const callersOfForeign = uses
    .filter((edge) => graph.kind(edge) === Edge.calls && snapshot.namedKindOf(graph.to(edge)) === NodeKind.external)
    .map((edge) => graph.from(edge));
  const functions = snapshot.symbols.inFile(file.id).filter(({ id }) => callersOfForeign.includes(id));
  return ({ line, source }) => {
    const here = uses.filter((edge) => graph.line(edge) === line);
    if (here.length > 0) return !here.some(isOpen);
    return (
      source.includes(`.${name}(`) && functions.some(({ startLine, endLine }) => startLine <= line && line <= endLine)
    );
  };
}

/** A line that has the name twice stays, since an edge does not say which of the two it is for. */
export function withoutNamesakes(
  snapshot: Snapshot,
  lines: readonly Occurrence[],
  name: string,
  symbol: number,
): Occurrence[] {
  const byFile = new Map<string, IsNamesake>();
  return lines.filter(
    (line) =>
      line.source.split(/[^\p{L}\p{N}_$]+/u).filter((word) => word === name).length > 1 ||
      !getOrCreate(byFile, line.path, () => namesakesIn(snapshot, line.path, name, symbol))(line),
  );
}

// What the project's code is like at one moment, in terms that hold in any checkout: no ids, no lines, no times.

import { lstatIfPresent, readProjectText } from '../../../files/read.js';
import { isCode } from '../../../frameworks/registry.js';
import type { Snapshot } from '../../../index/snapshot.js';
import type { FileEntry } from '../../../index/store/files.js';
import { FileFlag } from '../../../index/store/schema.js';
import type { IndexedSymbol } from '../../../index/store/symbols.js';
import { hashOfText } from '../../../index/update/read-file.js';
import { Edge, Flag, type KindSet, kindSet } from '../../../model/edges.js';
import { labelOf } from '../../reach/callees.js';
import { isFunctionKind } from '../../reach/members.js';

/**
 * `code` covers its tokens and what its names are bound to. Only a function has a `head`: what decides who enters it, which
 * is its decorators, its parameters, and what it serves or overrides.
 */
export type SymbolState = [name: string, code: string, head?: string];

export interface FileState {
  hash: string;
  /** Covers the code outside its symbols. Left out for a file that is no code. */
  frame?: string;
  symbols?: SymbolState[];
}

const BINDS = kindSet('calls', 'references', 'extends', 'implements', 'requests', 'behind', 'reexports');
const LEADS_IN = kindSet('provides', 'overrides', 'behind');
const MAX_HEAD_LINES = 200;

const digestOf = (...parts: unknown[]): string => hashOfText(JSON.stringify(parts)).slice(0, 10);

/** A file whose text is never read, such as a picture, is told by its size. */
export const hashOfFile = ({ root }: Snapshot, { hash, path }: FileEntry): string =>
  hash || `${lstatIfPresent(`${root}/${path}`)?.size} bytes`;

function targetsOf(snapshot: Snapshot, node: number, kinds: KindSet): string[] {
  const graph = snapshot.graph();
  const edges = [...graph.outgoing.of(node)].filter(
    (edge) => kinds.has(graph.bits(edge)) && !(graph.bits(edge) & Flag.typeOnly),
  );
  const names = edges
    .map((edge) => graph.to(edge))
    .map((to) => (graph.fileOf(to) ? labelOf(snapshot, to) : snapshot.nameOf(to)));
  return [...new Set(names)].sort();
}

/** Up to the first `{`, `:` or `=>` outside brackets, which in each language is where a function's body or its result begins. */
function headOf(lines: readonly string[], { startLine, endLine }: IndexedSymbol): string {
  const text = lines.slice(startLine - 1, Math.min(endLine, startLine + MAX_HEAD_LINES)).join('');
  let depth = 0;
  let hasParameters = false;
  for (const { 0: mark, index } of text.matchAll(/"(?:\\.|[^"\\])*"|[()[\]{:]|=>/g)) {
    if (mark === '(' || mark === '[') depth++;
    else if (mark === ')' || mark === ']') hasParameters = --depth === 0 || hasParameters;
    else if (!mark.startsWith('"') && (mark === '=>' ? depth <= 1 : depth === 0 && hasParameters))
      return text.slice(0, index).replace(/\s/g, '');
  }
  return text.replace(/\s/g, '');
}

function loadedForEffects(snapshot: Snapshot, file: number): string[] {
  const graph = snapshot.graph();
  const loads = [...graph.outgoing.of(file)].filter(
    (edge) => graph.kind(edge) === Edge.imports && !(graph.bits(edge) & Flag.typeOnly),
  );
  const loaded = loads.flatMap((edge) => snapshot.byId.get(graph.to(edge)) ?? []);
  return [...new Set(loaded.flatMap(({ path, flags }) => (flags & FileFlag.runsOnImport ? [path] : [])))].sort();
}

export function stateOf(snapshot: Snapshot, file: FileEntry): FileState {
  const hash = hashOfFile(snapshot, file);
  const code = isCode(file.path) ? snapshot.facts.code(file.id) : undefined;
  if (!code?.fingerprint) return { hash };
  const own = new Map(code.ownFingerprints);
  const lines = (readProjectText(snapshot.root, file.path) ?? '').split('\n');
  const symbols = snapshot.symbols.inFile(file.id).map((symbol): SymbolState => {
    const { id, name, kind, fingerprint } = symbol;
    const digest = digestOf(own.get(name) ?? fingerprint, targetsOf(snapshot, id, BINDS));
    return isFunctionKind(kind)
      ? [name, digest, digestOf(headOf(lines, symbol), targetsOf(snapshot, id, LEADS_IN))]
      : [name, digest];
  });
  return {
    hash,
    frame: digestOf(code.frame, targetsOf(snapshot, file.id, BINDS), loadedForEffects(snapshot, file.id)),
    symbols,
  };
}

// The index as everything outside this folder sees it.

import type { CallOptions } from '../api/types/calls.js';
import type { Config } from '../files/config.js';
import type { PathLookup } from '../files/path-index.js';
import type { NamedKind } from '../model/edges.js';
import type { Derived } from './derived.js';
import type { FileGraph } from './graph/file-graph.js';
import type { Graph } from './graph/graph.js';
import type { ChunkReader } from './store/chunks.js';
import type { FactReader } from './store/facts.js';
import type { FileEntry } from './store/files.js';
import type { MentionReader } from './store/mentions.js';
import type { SymbolReader } from './store/symbols.js';

/** The index at one moment. It is valid only inside the callback that receives it. */
export interface Snapshot {
  root: string;
  config: Config;
  /** Where the index is stored. */
  indexPath: string;
  /** Differs for any two states of the index. */
  version: string;
  /** When the index last changed, in ISO 8601. */
  updatedAt: string | null;

  byPath: ReadonlyMap<string, FileEntry>;
  byId: ReadonlyMap<number, FileEntry>;
  paths: PathLookup;
  /** The file with this id, which must exist. */
  file(id: number): FileEntry;
  isTest(file: FileEntry): boolean;

  symbols: SymbolReader;
  facts: FactReader;
  mentions: MentionReader;
  chunks: ChunkReader;

  /** The edges between symbols. They are loaded on first use. */
  graph(): Graph;
  /** The same, folded to one link for each pair of files. */
  fileGraph(): FileGraph;
  /** The name of a symbol or of a named node; empty for a file. */
  nameOf(node: number): string;
  /** Undefined for a file or a symbol. */
  namedKindOf(node: number): NamedKind | undefined;
  /** The named nodes of one kind that any edge leads to, by name. It is the same map for as long as it is true. */
  namedNodes(kind: NamedKind): ReadonlyMap<string, number>;

  get<Value>(derived: Derived<Value>): Value;
}

/** Brings the index up to date, then runs `query` on one snapshot of it. */
export type ReadIndex = <T>(query: (snapshot: Snapshot) => T, call?: CallOptions) => Promise<T>;

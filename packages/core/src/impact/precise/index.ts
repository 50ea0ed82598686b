import type { GraphExport } from '../../graph/export.js';
import type { ReadIndex } from '../../graph/view.js';
import type { CallOptions } from '../../support/progress.js';
import type { Caller } from '../callers.js';

export interface PrecisePass {
  /** Settles the `possible` entries. */
  callers(callers: Caller[], call: CallOptions): Promise<Caller[]>;
  graph(graph: GraphExport, call: CallOptions): Promise<GraphExport>;
  close(): Promise<void>;
}

export function createPrecisePass(_read: ReadIndex): PrecisePass {
  return { callers: async (callers) => callers, graph: async (graph) => graph, close: async () => undefined };
}

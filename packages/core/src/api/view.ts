import { readLines, type SourcePlace } from '../analysis/overview/lines.js';
import { type Overview, overviewOf } from '../analysis/overview/overview.js';
import type { CallOptions } from '../support/progress.js';
import type { ProjectParts } from './parts.js';

export interface ViewMethods {
  /** The source files by folder, the imports between them, the core files and the import cycles. */
  overview(call?: CallOptions): Promise<Overview>;
  /** The text of each line, by root-relative path. Null where the index has no such file or the file no such line. */
  sourceLines(places: readonly SourcePlace[], call?: CallOptions): Promise<(string | null)[]>;
}

export function viewMethods({ read }: ProjectParts): ViewMethods {
  return {
    overview: (call) => read(overviewOf, call),
    sourceLines: (places, call) => read((snapshot) => readLines(snapshot, places), call),
  };
}

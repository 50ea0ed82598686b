import type { CodeLine, SearchResult } from './search.js';

export type Density = 'minimal' | 'sparse' | 'balanced' | 'detailed' | 'thorough';

export type Detail = 'reference' | 'signature' | 'excerpt' | 'full';

export interface PackedResult extends SearchResult {
  detail: Detail;
  /** The lines to show, ascending. */
  lines: CodeLine[];
}

export interface Budget {
  /** The default is `balanced`. */
  density?: Density;
  /** Overrides the density: as much is shown as fits. */
  tokenBudget?: number;
}

export interface PackOptions extends Budget {
  /** Tokens that the rest of the answer takes. */
  reserved?: number;
  /** The tokens that a result takes in the caller's format. */
  tokensOf?: (result: PackedResult) => number;
}

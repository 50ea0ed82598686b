// Names that were exported for cograph's own packages. They keep working, and new code should not use them.
import * as observations from '../memory/knowledge/observations.js';
import * as load from '../memory/records/load.js';
import * as settings from '../search/embedding/settings.js';
import * as pack from '../search/pack.js';
import * as budget from '../support/budget.js';
import * as sqlite from '../support/sqlite.js';
import * as state from '../support/state-folder.js';
import type { Observation } from './types/knowledge.js';
import type { Budget, PackedResult, PackOptions } from './types/packing.js';
import type { SearchResult } from './types/search.js';

/** @deprecated Open a project: any call fails with a clear error if SQLite cannot be used. */
export const checkSqlite: () => string = sqlite.checkSqlite;

/** @deprecated `index()` and `memory.health()` give the paths that are in use. */
export const stateFolder: () => string = state.stateFolder;

/** @deprecated Pass `embedding` to `openProject`. */
export const EMBEDDING_VARIABLES: readonly string[] = settings.EMBEDDING_VARIABLES;

/** @deprecated It serves the layout of cograph's own text answers. */
export const DENSITIES: readonly ['minimal', 'sparse', 'balanced', 'detailed', 'thorough'] = pack.DENSITIES;

/** @deprecated It serves the layout of cograph's own text answers. */
export const packResults: (results: readonly SearchResult[], options?: PackOptions) => PackedResult[] =
  pack.packResults;

/** @deprecated It serves the layout of cograph's own text answers. */
export const tokensAllowed: (budget: Budget) => number = pack.tokensAllowed;

/** @deprecated Count with your model's tokenizer. */
export const estimateTokens: (text: string) => number = budget.estimateTokens;

/** @deprecated `memory.graph.addInsights` returns the hashes. */
export const insightHash: (observation: Omit<Observation, 'createdAt'> & { createdAt?: string }) => string =
  observations.insightHash;

/** @deprecated Read the observation's `text` and `code`. */
export const observationText: (observation: Pick<Observation, 'text' | 'code'>) => string = load.observationText;

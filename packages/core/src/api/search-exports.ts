export type { ChunkKind } from '../search/chunks/chunk.js';
export { checkEmbedding } from '../search/embedding/backend.js';
export type { EmbeddingStatus } from '../search/embedding/code-embedding.js';
export {
  EMBEDDING_VARIABLES,
  type EmbeddingBackend,
  type EmbeddingSettings,
  embeddingSettings,
} from '../search/embedding/settings.js';
export type { ExpandOptions, SearchOptions } from '../search/options.js';
export {
  type Budget,
  DENSITIES,
  type Density,
  type Detail,
  estimateTokens,
  type PackedResult,
  type PackOptions,
  packResults,
  tokensAllowed,
} from '../search/pack.js';
export type { ScoreParts } from '../search/rank/blend.js';
export type { CodeChunk, CodeLine, SearchResult } from '../search/results.js';
export type { NearbyFiles } from '../search/scope.js';
export type { SearchStatus } from './search.js';
export type { SearchAnswer, TaskBrief } from './search-with-memory.js';

// The library. Every name here is a promise; its types are written out in `api/types/`.
export { RISK_LEVELS } from './analysis/impact/risk.js';
export * from './api/deprecated.js';
export { openMemory } from './api/memory.js';
export { openProject } from './api/project.js';
export type { CallOptions, ErrorCode, Progress } from './api/types/calls.js';
export type {
  AffectedTable,
  ColumnUsage,
  SideEffect,
  SideEffects,
  TableSite,
  TablesAnswer,
  TableUsage,
} from './api/types/data.js';
export type { EmbeddingBackend, EmbeddingOptions, EmbeddingSettings, EmbeddingStatus } from './api/types/embedding.js';
export type {
  Backup,
  ExportedMemory,
  ExportFormat,
  ExportOptions,
  ExportReport,
  ImportOptions,
  ImportReport,
  MemoryHealth,
  MergeStrategy,
  StreamedExportOptions,
  SyncOptions,
  SyncReport,
  TeamStoreOptions,
  TeamStoreStatus,
} from './api/types/exchange.js';
export type {
  Blast,
  BlastOptions,
  Breakage,
  Caller,
  Callers,
  ChainStep,
  ChangedFile,
  Companion,
  Confidence,
  Dependency,
  Dependent,
  Diff,
  DiffRange,
  GraphCall,
  GraphExport,
  GraphStream,
  Impact,
  ImpactOptions,
  Neighborhood,
  RankedTest,
  Risk,
  RiskLevel,
  Step,
  TestCommand,
  TestList,
  TestRecord,
} from './api/types/impact.js';
export type {
  Checkpoint,
  ErrorReport,
  FixReport,
  RecordedError,
  RecordedSession,
  SessionRecord,
} from './api/types/journal.js';
export type {
  Entity,
  EntityFilters,
  EntityInput,
  GraphPage,
  Observation,
  ObservationInput,
  Paging,
  Relation,
  RelationInput,
  TagAlias,
} from './api/types/knowledge.js';
export type { SavedSearch } from './api/types/knowledge-queries.js';
export type { Elsewhere, Link, LinkOptions, LinkReport, LinkTraffic, ReachedRepository } from './api/types/links.js';
export type { Memory } from './api/types/memory.js';
export type {
  Anchor,
  MemoryAudit,
  MemoryCounts,
  MemoryItem,
  MemoryKind,
  MemoryList,
  MemorySource,
  MemoryStatus,
  MemoryUpdate,
  NewMemory,
  Place as MemoryPlace,
  RecalledMemory,
  Recollection,
  SavedMemory,
  SimilarMemory,
  UpdatedMemory,
} from './api/types/notes.js';
export type {
  CoreRole,
  ImportCycle,
  ImportStep,
  Overview,
  OverviewFile,
  OverviewLink,
  SourcePlace,
} from './api/types/overview.js';
export type { Budget, Density, Detail, PackedResult, PackOptions } from './api/types/packing.js';
export type { IndexSummary, Project, ProjectOptions } from './api/types/project.js';
export type { ReachedRoute, Route, RouteClient, RoutesAnswer, UnmatchedRequest } from './api/types/routes.js';
export type {
  ChunkKind,
  CodeChunk,
  CodeLine,
  ExpandOptions,
  NearbyFiles,
  Occurrence,
  OccurrenceOptions,
  ScoreParts,
  SearchAnswer,
  SearchOptions,
  SearchResult,
  SearchStatus,
  TaskBrief,
} from './api/types/search.js';
export type { RunOptions, TestFileResult, TestOptions, TestRun, TestSelection } from './api/types/tests.js';
export type { Unknown, UnknownCode } from './api/types/unknowns.js';
export type { Unused, UnusedAnswer, UnusedKind } from './api/types/unused.js';
export { findRoot } from './files/root.js';
export { checkEmbedding } from './search/embedding/backend.js';
export { embeddingSettings } from './search/embedding/settings.js';
export { CographError } from './support/errors.js';

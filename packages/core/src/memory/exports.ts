export type { ImportOptions, ImportReport, MergeStrategy } from './exchange/apply.js';
export type { ExportedMemory, ExportFormat, ExportOptions } from './exchange/export.js';
export type { TagAlias } from './knowledge/aliases.js';
export { insightHash } from './knowledge/observations.js';
export type { Checkpoint } from './notes/checkpoints.js';
export type { ErrorReport, FixReport, RecordedError } from './notes/errors.js';
export type { MemoryUpdate, NewMemory, SavedMemory, UpdatedMemory } from './notes/learnings.js';
export type { MemoryAudit, MemoryCounts, MemoryList } from './notes/listing.js';
export type { RecalledMemory, Recollection } from './notes/recall.js';
export type { RecordedSession, SessionRecord } from './notes/sessions.js';
export { type Memory, openMemory } from './public.js';
export type { SavedSearch } from './queries/saved.js';
export type { Backup } from './store/backups.js';
export { observationText } from './store/load.js';
export type { MemoryHealth } from './store/restore.js';
export type { SyncReport } from './sync/sync.js';
export type {
  Anchor,
  Entity,
  EntityFilters,
  EntityInput,
  GraphPage,
  MemoryItem,
  MemoryKind,
  MemoryStatus,
  Observation,
  ObservationInput,
  Paging,
  Place as MemoryPlace,
  Relation,
  RelationInput,
} from './types.js';

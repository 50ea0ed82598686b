export type { ImportOptions, ImportReport, MergeStrategy } from './exchange/apply.js';
export type { ExportedMemory, ExportFormat, ExportOptions } from './exchange/export.js';
export type { TagAlias } from './knowledge/aliases.js';
export { insightHash } from './knowledge/observations.js';
export type { SavedSearch } from './knowledge/queries/saved.js';
export type { Checkpoint } from './notes/checkpoints.js';
export type { ErrorReport, FixReport, RecordedError } from './notes/errors.js';
export type { MemoryUpdate, NewMemory, SavedMemory, UpdatedMemory } from './notes/learnings.js';
export type { MemoryAudit, MemoryCounts, MemoryList } from './notes/listing.js';
export type { RecalledMemory, Recollection } from './notes/recall.js';
export type { RecordedSession, SessionRecord } from './notes/sessions.js';
export { type Memory, openMemory } from './public.js';
export type { Backup } from './records/backups.js';
export { observationText } from './records/load.js';
export type { MemoryHealth } from './records/restore.js';
export type { SyncReport } from './remotes/git/sync.js';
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

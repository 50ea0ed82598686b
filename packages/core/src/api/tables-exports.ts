export type { AffectedTable } from '../analysis/data/affected-tables.js';
export type { SideEffect, SideEffects } from '../analysis/data/effects.js';
export type { TableSite, TablesAnswer, TableUsage } from '../analysis/data/table-usage.js';

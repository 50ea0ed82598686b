export type { SideEffect, SideEffects } from '../impact/effects/index.js';
export type { AffectedTable, TableSite, TablesAnswer, TableUsage } from '../impact/tables/index.js';

export { type AffectedTable, type TableImpact, tableImpact } from './impact.js';
export {
  listTables,
  type TableSite,
  type TablesAnswer,
  type TableUsage,
  tablesDefinedBy,
  tableUsers,
} from './usage.js';

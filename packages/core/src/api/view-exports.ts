export type { CoreRole } from '../analysis/impact/core-files.js';
export type { ImportCycle, ImportStep } from '../analysis/overview/cycles.js';
export type { SourcePlace } from '../analysis/overview/lines.js';
export type { Overview, OverviewFile, OverviewLink } from '../analysis/overview/overview.js';

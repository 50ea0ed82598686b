export type { CoreRole } from '../impact/core-files.js';
export type { ImportCycle, ImportStep } from '../impact/overview/cycles.js';
export type { SourcePlace } from '../impact/overview/lines.js';
export type { Overview, OverviewFile, OverviewLink } from '../impact/overview/overview.js';

// The answers as text. Nothing here loads zod, so that the CLI starts quickly.

export { callersText } from './text/callers.js';
export * from './text/effects.js';
export { labelOf } from './text/elsewhere.js';
export * from './text/impact.js';
export * from './text/instructions.js';
export * from './text/memory.js';
export type { Style, TextOptions } from './text/page.js';
export * from './text/report.js';
export * from './text/routes.js';
export * from './text/search.js';
export * from './text/tables.js';
export { commandLine, recordLine, testRunText } from './text/tests.js';
export { unknownList } from './text/unknowns.js';
export * from './text/unused.js';

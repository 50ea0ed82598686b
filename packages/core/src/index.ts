export { findRoot } from './files/root.js';
export * from './memory/exports.js';
export { openProject, type Project, type ProjectOptions } from './project/project.js';
export { CographError, type ErrorCode } from './support/errors.js';
export type { CallOptions, Progress } from './support/progress.js';
export { stateFolder } from './support/state-folder.js';

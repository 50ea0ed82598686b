export type { Flag, ServerConfig, ServerDefinition } from './definition.js';
export { runServer } from './run.js';

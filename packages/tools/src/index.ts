export * from './dispatch.js';
export * from './impact/index.js';
export { leanContextTools } from './lean/context.js';
export { leanImpactTools } from './lean/impact.js';
export * from './memory/index.js';
export * from './search/index.js';
export type { Access, ClientState, Resource, Tool, ToolContext, ToolResult } from './tool.js';

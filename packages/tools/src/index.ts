export * from './dispatch.js';
export * from './impact/index.js';
export * from './memory/index.js';
export * from './search/index.js';
export type { Access, ClientState, Resource, Tool, ToolContext, ToolResult } from './tool.js';

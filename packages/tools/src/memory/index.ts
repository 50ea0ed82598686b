import type { Tool } from '../tool.js';

export const memoryTools: Tool[] = [];

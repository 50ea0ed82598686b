import type { Tool } from '../tool.js';

export const impactTools: Tool[] = [];

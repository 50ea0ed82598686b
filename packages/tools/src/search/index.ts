import type { Tool } from '../tool.js';
import { findingTools } from './finding.js';
import { indexProject } from './index-project.js';

export const searchTools: Tool[] = [...findingTools, indexProject];

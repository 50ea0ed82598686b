import { withBackupNotice } from '../memory/backup-notice.js';
import type { Tool } from '../tool.js';
import { findingTools } from './finding.js';
import { indexProject } from './index-project.js';

export const searchTools: Tool[] = [
  ...findingTools.map((tool) => (tool.name === 'start_task' ? withBackupNotice(tool) : tool)),
  indexProject,
];

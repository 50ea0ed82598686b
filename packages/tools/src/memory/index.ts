import { hierarchyTools } from '../compat/hierarchy.js';
import { insightTools } from '../compat/insights.js';
import { journalTools, recordSessionTool } from '../compat/journal.js';
import { graphResource, knowledgeTools } from '../compat/knowledge.js';
import { maintenanceTools } from '../compat/maintenance.js';
import { queryTools } from '../compat/queries.js';
import { tagTools } from '../compat/tags.js';
import type { COMPAT_SERVERS, Dialect } from '../compat/wire.js';
import type { Resource, Tool } from '../tool.js';
import { withBackupNotice } from './backup-notice.js';
import { learningTools } from './learnings.js';

export { COMPAT_SERVERS } from '../compat/wire.js';

const SHARED_WITH_AGENTMEMORY = ['create_relations', 'read_graph'];

function enhancedTools(dialect: Dialect): Tool[] {
  return [...queryTools(dialect), ...tagTools, ...hierarchyTools(dialect), ...maintenanceTools(dialect)];
}

export const memoryTools: Tool[] = [
  ...learningTools,
  recordSessionTool,
  ...journalTools('cograph'),
  ...knowledgeTools('cograph'),
  ...insightTools,
  ...enhancedTools('cograph'),
].map(withBackupNotice);

export const memoryResources: Resource[] = [graphResource('cograph')];

/** Exactly what another memory server offers, with its side of each clash. */
export function compatCatalogue(server: (typeof COMPAT_SERVERS)[number]): { tools: Tool[]; resources: Resource[] } {
  const nine = knowledgeTools(server);
  if (server === 'official') return { tools: nine, resources: [graphResource(server)] };
  if (server === 'enhanced') return { tools: [...nine, ...enhancedTools(server)], resources: [] };
  const shared = nine.filter(({ name }) => SHARED_WITH_AGENTMEMORY.includes(name));
  return { tools: [...shared, ...journalTools(server), ...insightTools], resources: [] };
}

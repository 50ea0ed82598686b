import type { Language } from '../../model/language.js';
import { NO_SEMANTICS } from '../../model/semantics.js';
export const sql: Language = {
  name: 'SQL',
  depth: 'data',
  extensions: ['.sql', '.psql', '.pgsql'],
  definesTables: true,
  semantics: NO_SEMANTICS,
  load: async () => (await import('./file.js')).extractSql,
};

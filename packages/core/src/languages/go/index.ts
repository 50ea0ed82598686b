import type { Language } from '../language.js';

export const go: Language = {
  name: 'Go',
  depth: 'declarations',
  extensions: ['.go'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  isTest: (path) => /_test\.go$/.test(path),
};

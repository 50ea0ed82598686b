import type { Language } from '../language.js';

export const java: Language = {
  name: 'Java',
  depth: 'declarations',
  extensions: ['.java'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  isTest: (path) => /Tests?\.java$/.test(path),
};

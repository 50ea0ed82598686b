import type { Language } from '../language.js';

export const rust: Language = {
  name: 'Rust',
  depth: 'declarations',
  extensions: ['.rs'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  isTest: (path) => /(^|\/)tests\/[^/]+$/.test(path),
};

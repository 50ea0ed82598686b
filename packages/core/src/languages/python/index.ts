import type { Language } from '../language.js';

export const python: Language = {
  name: 'Python',
  depth: 'declarations',
  extensions: ['.py', '.pyi'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  isTest: (path) => /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/.test(path),
};

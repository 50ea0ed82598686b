// Angular calls a component's `ngOnInit` and its like, though no code of the project does.

import type { Framework } from '../framework.js';

export const angular: Framework = {
  name: 'Angular',
  languages: ['TypeScript'],
  hooks: { TypeScript: async () => ({ lifecycleMethods: /^ng[A-Z]\w+$/ }) },
};

// React calls a class component's `render` and its lifecycle methods, though no code of the project does.

import type { Framework } from '../framework.js';

export const react: Framework = {
  name: 'React',
  languages: ['TypeScript'],
  hooks: {
    TypeScript: async () => ({ lifecycleMethods: /^(render|component[A-Z]\w+|shouldComponentUpdate|getDerived\w+)$/ }),
  },
};

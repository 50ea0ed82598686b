// MobX's decorators wrap a member and hand it to nobody, so it runs only when the project's code names it.

import type { Framework } from '../framework.js';

export const mobx: Framework = {
  name: 'MobX',
  languages: ['TypeScript'],
  plainDecorators: /^(action|computed|bound)$/,
  isInert: ({ module }) => /^mobx(-|$)/.test(module),
  hooks: { TypeScript: async () => ({ inertDecorators: /^(action|computed|observable)\b/ }) },
};

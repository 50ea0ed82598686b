// React, like Preact and Inferno, calls a class component's `render` and its lifecycle methods, though no code of the project does.

import type { Framework } from '../framework.js';
import { REACT } from './packages.js';

export const react: Framework = {
  name: 'React',
  languages: ['TypeScript'],
  // A component or a hook's callback runs for whoever renders it, and the graph has that call.
  isInert: ({ module, name }) => REACT.test(module) || /(^|\.)use[A-Z]/.test(name),
  hooks: {
    TypeScript: async () => (await import('./hooks.js')).reactHooks,
  },
};

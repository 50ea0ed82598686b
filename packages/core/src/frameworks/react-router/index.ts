import type { Framework } from '../framework.js';

export const reactRouter: Framework = { name: 'React Router', languages: ['TypeScript'] };

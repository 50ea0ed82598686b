import type { Framework } from '../framework.js';

export const nuxt: Framework = { name: 'Nuxt', languages: ['TypeScript'] };

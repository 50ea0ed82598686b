import type { Framework } from '../framework.js';

export const astro: Framework = { name: 'Astro', languages: ['TypeScript'] };

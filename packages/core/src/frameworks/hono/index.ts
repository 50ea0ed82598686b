import type { Framework } from '../framework.js';

export const hono: Framework = { name: 'Hono', languages: ['TypeScript'] };

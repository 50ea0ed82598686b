import type { Framework } from '../framework.js';

export const nest: Framework = { name: 'NestJS', languages: ['TypeScript'] };

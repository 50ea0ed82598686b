import type { Framework } from '../framework.js';

export const koa: Framework = { name: 'Koa', languages: ['TypeScript'] };

import type { Framework } from '../framework.js';

export const trpc: Framework = { name: 'tRPC', languages: ['TypeScript'] };

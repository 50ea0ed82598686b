import type { Framework } from '../framework.js';

export const fastify: Framework = { name: 'Fastify', languages: ['TypeScript'] };

import type { Framework } from '../framework.js';

export const nodeEvents: Framework = { name: 'EventEmitter', languages: ['TypeScript'] };

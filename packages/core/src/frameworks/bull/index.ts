import type { Framework } from '../framework.js';

export const bull: Framework = { name: 'Bull and BullMQ', languages: ['TypeScript'] };

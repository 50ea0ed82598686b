import type { Framework } from '../framework.js';

export const jpa: Framework = { name: 'jpa', languages: [] };

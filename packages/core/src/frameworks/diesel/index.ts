import type { Framework } from '../framework.js';

export const diesel: Framework = { name: 'diesel', languages: [] };

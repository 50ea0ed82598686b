import type { Framework } from '../framework.js';

export const typeOrm: Framework = { name: 'typeOrm', languages: [] };

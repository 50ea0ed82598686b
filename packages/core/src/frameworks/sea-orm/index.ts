import type { Framework } from '../framework.js';

export const seaOrm: Framework = { name: 'seaOrm', languages: [] };

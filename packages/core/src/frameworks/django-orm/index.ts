import type { Framework } from '../framework.js';

export const djangoOrm: Framework = { name: 'djangoOrm', languages: [] };

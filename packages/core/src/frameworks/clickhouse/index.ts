import type { Framework } from '../framework.js';

export const clickHouse: Framework = { name: 'clickHouse', languages: [] };

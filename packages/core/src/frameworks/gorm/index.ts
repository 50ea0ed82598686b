import type { Framework } from '../framework.js';

export const gorm: Framework = { name: 'gorm', languages: [] };

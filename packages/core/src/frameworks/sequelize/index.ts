import type { Framework } from '../framework.js';

export const sequelize: Framework = { name: 'sequelize', languages: [] };

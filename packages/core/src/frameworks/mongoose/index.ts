import type { Framework } from '../framework.js';

export const mongoose: Framework = { name: 'mongoose', languages: [] };

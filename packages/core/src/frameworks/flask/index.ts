import type { Framework } from '../framework.js';

export const flask: Framework = { name: 'Flask', languages: ['Python'] };

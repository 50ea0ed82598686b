import type { Framework } from '../framework.js';

export const spring: Framework = { name: 'Spring', languages: ['Java'] };

import type { Framework } from '../framework.js';

export const myBatis: Framework = { name: 'myBatis', languages: [] };

import type { Framework } from '../framework.js';

export const djangoRest: Framework = { name: 'Django REST framework', languages: ['Python'] };

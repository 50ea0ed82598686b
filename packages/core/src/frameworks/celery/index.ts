import type { Framework } from '../framework.js';

export const celery: Framework = { name: 'Celery', languages: ['Python'] };

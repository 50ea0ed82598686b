import type { Framework } from '../framework.js';

export const djangoTemplates: Framework = { name: 'Django and Jinja templates', languages: ['Python'] };

import type { Framework } from '../framework.js';

export const fastApi: Framework = { name: 'FastAPI and Starlette', languages: ['Python'] };

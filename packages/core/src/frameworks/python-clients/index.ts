import type { Framework } from '../framework.js';

export const pythonClients: Framework = { name: 'requests and httpx', languages: ['Python'] };

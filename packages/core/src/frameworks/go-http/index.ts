import type { Framework } from '../framework.js';

export const goHttp: Framework = { name: 'net/http', languages: ['Go'] };

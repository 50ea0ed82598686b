import type { Framework } from '../framework.js';

export const goRouters: Framework = { name: 'chi, Gin, Echo and gorilla/mux', languages: ['Go'] };

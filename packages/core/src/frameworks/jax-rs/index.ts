import type { Framework } from '../framework.js';

export const jaxRs: Framework = { name: 'JAX-RS', languages: ['Java'] };

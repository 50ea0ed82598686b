import type { Framework } from '../framework.js';

export const actix: Framework = { name: 'actix-web', languages: ['Rust'] };

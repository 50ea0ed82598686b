import type { Framework } from '../framework.js';

export const axum: Framework = { name: 'axum', languages: ['Rust'] };

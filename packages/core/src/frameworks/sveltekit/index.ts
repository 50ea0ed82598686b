import type { Framework } from '../framework.js';

export const svelteKit: Framework = { name: 'SvelteKit', languages: ['TypeScript'] };

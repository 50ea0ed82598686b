import type { Framework } from '../framework.js';

export const next: Framework = { name: 'Next.js', languages: ['TypeScript'] };

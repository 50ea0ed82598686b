import type { Framework } from '../framework.js';

export const supabase: Framework = { name: 'supabase', languages: [] };

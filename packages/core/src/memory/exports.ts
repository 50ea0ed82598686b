export type { Memory } from './public.js';

import { z } from 'zod';

export const target = z.string().describe('A file, folder, path#Symbol, symbol name, table or route:GET /url');
export const why = z.string().optional().describe('A dependent file: gives the lines that lead from it to the change');
export const depth = z.number().int().min(1).max(1_000_000);

/** The arguments that fetch the rest of a list that an answer cut short. */
export function paging<const Name extends string>(
  ...lists: [Name, ...Name[]]
): {
  only: z.ZodOptional<z.ZodEnum<{ [Key in Name]: Key }>>;
  offset: z.ZodOptional<z.ZodNumber>;
} {
  return { only: z.enum(lists).optional(), offset: z.number().int().min(0).max(1_000_000_000).optional() };
}

export const IMPACT_LISTS = [
  'dependents',
  'wiring',
  'elsewhere',
  'routes',
  'nearby',
  'tests',
  'commands',
  'tables',
  'memories',
  'unknowns',
] as const;

export const TABLE_LISTS = [
  'tables',
  'definitions',
  'writers',
  'readers',
  'columns',
  'constraints',
  'migrations',
  'unknowns',
] as const;

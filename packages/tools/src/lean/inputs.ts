// In the lean toolset an argument has one name in every tool.
import { z } from 'zod';

export const target = z.string();
export const offset = z.number().int().min(0).optional();

/** An answer that was cut says which list to ask for, so the listing need not name them all. */
export const paging = (...lists: string[]): { only: z.ZodOptional<z.ZodString>; offset: typeof offset } => ({
  only: z
    .string()
    .refine((name) => lists.includes(name), `must be one of ${lists.join(', ')}`)
    .optional()
    .describe('One list of the answer'),
  offset,
});

export const why = z.string().optional().describe('A dependent file, to get the chain from it');
export const anchors = z.array(z.string()).optional().describe('Targets that it is about');

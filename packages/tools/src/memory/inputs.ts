import { z } from 'zod';

export const texts = z.array(z.string());

/** AgentMemory's clients send null for a value that they leave out. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

export const paging = {
  limit: z.number().int().min(1).optional(),
  offset: z.number().int().min(0).optional(),
};

export const filters = {
  tags: texts.optional().describe('Any one of these'),
  minImportance: z.number().optional(),
  maxImportance: z.number().optional(),
};

export const observationKind = z.enum(['note', 'snippet', 'error', 'command', 'qa']);

// What a schema's reader and the reader of its queries have to agree on.

/** Drizzle's `db.query` has its own names for tables, apart from Prisma's. */
export const DRIZZLE_MODEL = 'drizzle:';

export const MODEL_WRITES = /^(?:create|update|upsert|delete|connectOrCreate)/;

/** Beside a relation: the one that leads to the table whose keys change when rows are connected through it. */
export const linkPath = (relation: string): string => `${relation} link`;

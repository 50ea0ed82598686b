export const SUPABASE = /@supabase\//;
export const VERB = /^(select|insert|update|upsert|delete)$/;
/** Methods that no other builder has. */
export const TELLING = /^(eq|neq|gte?|lte?|ilike|single|maybeSingle|textSearch)$/;

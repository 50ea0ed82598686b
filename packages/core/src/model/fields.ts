// The names of fields.

const APART = ' (field)';

/** What a field goes by where its plain name is, or may be, a method's. Java and Rust allow both. */
export const apartFromMethods = (name: string): string => name + APART;

/** `len` for `Buffer.len` and for `Buffer.len (field)`. */
export const writtenName = (symbol: string): string => symbol.slice(symbol.lastIndexOf('.') + 1).replace(APART, '');

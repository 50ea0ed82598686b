// What frameworks have to know of a member's modifiers.

/** Under this key a file's notes have its `PublicMembers`. */
export const PUBLIC_MEMBERS = 'c# public members';

/** By symbol, the public methods and properties that are not static. A `settable` property has a setter, of any access. */
export type PublicMembers = Record<string, 'method' | 'property' | 'settable'>;

// The part of `internal.ts` that needs nothing from Node, for the viewer.
export { formFor } from './support/plural.js';

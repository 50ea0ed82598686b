/** React, and the libraries that have its interface. */
export const REACT = /^(p?react(-dom)?|inferno)(\/|$)/;

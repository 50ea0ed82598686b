import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { makeFolder } from './folders.js';

/** A scratch copy of the example project. */
export function makeShop() {
  const root = makeFolder();
  cpSync(fileURLToPath(new URL('../examples/shop', import.meta.url)), root, {
    recursive: true,
    filter: (path) => !path.endsWith('.cograph'),
  });
  return root;
}

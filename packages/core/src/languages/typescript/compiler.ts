import type { ts as Compiler } from '@ts-morph/common';
import { requireCached } from '../../support/code-cache.js';

/** The compiler that ts-morph exports, without the megabytes of library declarations that its entry point loads. */
const loaded = requireCached('@ts-morph/common/dist/typescript.js');
export const compiler = loaded.exports as typeof Compiler;
export const saveCompiledParser = loaded.save;

// Its two thousand exports are getters in a hash table. A copy of the much-used ones is small enough for V8 to inline.
const muchUsed = Object.entries(compiler).filter(([name]) => /^(is[A-Z]|forEachChild$|NodeFlags$)/.test(name));
export const ts: typeof Compiler = Object.setPrototypeOf(Object.fromEntries(muchUsed), compiler);
export const Kind = ts.SyntaxKind;
export type { ts as Ts } from '@ts-morph/common';

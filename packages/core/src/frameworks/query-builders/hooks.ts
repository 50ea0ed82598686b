import { ts } from '../../languages/typescript/compiler.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { SHARED_CLAUSES } from './clauses.js';
import { noteConstant } from './constants.js';
import { noteText } from './strings.js';
export const hooks: TypeScriptHooks = {
  methods: SHARED_CLAUSES,
  text(file, node, from) {
    if (ts.isStringLiteralLike(node)) noteConstant(file, node, from);
    noteText(file, node, from);
  },
};

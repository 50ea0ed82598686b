import type { UsageRules } from '../../model/usage.js';

const RUNS_UNNAMED = /^func (main|init)\(|^\s*(import\s+)?_\s+"|^var _\b/m;
/** Assembly and C call Go by name, and a compiler's directive may stand for a declaration. */
const HAS_FOREIGN_SIDE = /^import "C"|^\/\/go:(linkname|wasmexport)/m;

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    RUNS_UNNAMED.test(source) ||
    /^\/\/go:generate/m.test(source) ||
    (!home.hasProgram && !/(^|\/)internal\//.test(path)),
  audienceOf({ path, name, source, isMember }, home) {
    if (HAS_FOREIGN_SIDE.test(source)) return 'outside';
    if (!/^\p{Lu}/u.test(name)) return 'project';
    const isClosed = /(^|\/)internal\//.test(path) || /^package main\b/m.test(source);
    // An exported method may satisfy an interface of any package, and a template may call it.
    if (isClosed && !isMember) return 'project';
    return home.hasProgram ? 'doubtful' : 'outside';
  },
  isCalledUnnamed: ({ name, isMember }) => name === '_' || (!isMember && /^(main|init)$/.test(name)),
  privateName: /^\P{Lu}/u,
  comment: /^\s*\/\/(?!go:|export )/,
};

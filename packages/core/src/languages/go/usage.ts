import type { UsageRules } from '../../model/usage.js';

const RUNS_UNNAMED = /^func (main|init)\(|^\s*(import\s+)?_\s+"|^var _\b/m;
/** Assembly and C call Go by name, and a compiler's directive may stand for a declaration. */
const HAS_FOREIGN_SIDE = /^import "C"|^\/\/go:(linkname|wasmexport)/m;

/** Generators read such comments: `//go:embed`, `// swagger:model`, `// +kubebuilder`, `// @Router`. */
const DIRECTIVE = /^\s*\/\/\s*([a-z]+:[a-z]|[+@][a-zA-Z])/m;

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    RUNS_UNNAMED.test(source) ||
    /^\/\/go:generate/m.test(source) ||
    (!home.hasProgram && !/(^|\/)internal\//.test(path)),
  audienceOf({ path, name, source, isMember }, home) {
    if (HAS_FOREIGN_SIDE.test(source)) return 'outside';
    if (!/^\p{Lu}/u.test(name)) return 'project';
    // Nothing can import a main package, so what it exports may be for a build tool or the host of a plug-in.
    if (/^package main\b/m.test(source)) return 'doubtful';
    // An exported method may satisfy an interface of any package, and a template may call it.
    if (/(^|\/)internal\//.test(path) && !isMember) return 'project';
    return home.hasProgram ? 'doubtful' : 'outside';
  },
  isCalledUnnamed: ({ name, isMember, remarks }) =>
    name === '_' || DIRECTIVE.test(remarks) || (!isMember && /^(main|init)$/.test(name)),
  privateName: /^\P{Lu}/u,
  comment: /^\s*\/\/(?!go:|export |\s*[+@]|\s*swagger:)/,
};

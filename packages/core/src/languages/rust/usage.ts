import { foldersAbove, joinPath } from '../../files/paths.js';
import type { UsageRules } from '../../model/usage.js';

const ROOTS = ['main.rs', 'lib.rs', 'Cargo.toml'];
const DENIES = /(deny|forbid)\([^)]*\b(warnings|dead_code|unused)\b|^(warnings|dead_code|unused)\s*=.*(deny|forbid)/m;

export const usage: UsageRules = {
  isEntry: (path) => /(^|\/)(main|lib|build)\.rs$|(^|\/)src\/bin\//.test(path),
  audienceOf({ head }, { has, manifest }) {
    const isLibrary = has('src/lib.rs') || /^\[lib\]/m.test(manifest);
    if (!/\bpub\s(?!\()|macro_export/.test(head) || !isLibrary) return 'project';
    return /^publish\s*=\s*false/m.test(manifest) ? 'doubtful' : 'outside';
  },
  // A leading underscore and `allow(dead_code)` both say that it is kept on purpose.
  isCalledUnnamed: ({ name, head }) =>
    /^(main$|_)/.test(name) || /\bextern\b|dead_code|\bunused\b|no_mangle/.test(head),
  // A macro can paste a name together.
  reflection: /\b(paste|concat_idents|format_ident)!/,
  reflectsOnModules: true,
  rejectsUnusedHelpers: (path, textOf) =>
    foldersAbove(path).some((folder) => ROOTS.some((name) => DENIES.test(textOf(joinPath(folder, name))))),
  plainDecorators: /^(derive|inline|must_use|doc|allow|cold|deprecated|repr|non_exhaustive|track_caller)$/,
  // Documentation holds tests.
  comment: /^\s*\/\/(?![/!])/,
};

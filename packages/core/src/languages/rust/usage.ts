import type { UsageRules } from '../../model/usage.js';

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
  plainDecorators: /^(derive|inline|must_use|doc|allow|cold|deprecated|repr|non_exhaustive|track_caller)$/,
  // Documentation holds tests.
  comment: /^\s*\/\/(?![/!])/,
};

// The one form that the aliases of any tool take. A config provides its rules as a fact, so linking needs no parser.

/** Stands in a string for a part that only running the config would give. Alone, it is any unknown value. */
export const COMPUTED = '<unknown>';

/** An absolute path starts with one of these: the project's root, or the folder that the tool is started in. */
export const ROOT = '<root>';

export const CWD = '<cwd>';

/** The key under which a config provides its `RuleList`s, as a JSON array. */
export const RULES_KEY = 'javascript aliases';

/** Starts a target that is looked for in each folder above the importing file. */
export const ABOVE = '<above>';

/** The target of a module that is aliased to `false`. */
export const EMPTY_MODULE = 'empty:';

export interface Rule {
  /** A regular expression. */
  pattern: string;
  flags?: string;
  /** With `$1` for a group. Each replaces what the pattern matched, or else all of the specifier. */
  targets: string[];
  replacesAll?: boolean;
}

/** The rules of one setting, of which the first to match decides. */
export interface RuleList {
  rules: Rule[];
  isForTests?: boolean;
  /** It is tried only for what resolves in no other way. */
  isFallback?: boolean;
  /** It has further rules, whose patterns could not be read. */
  isOpen?: boolean;
  resolvesFromConfig?: boolean;
}

/** A path into `node_modules` means no file of the project, however it starts. */
export const isComputed = (target: string): boolean => target.includes(COMPUTED) && !target.includes('node_modules');

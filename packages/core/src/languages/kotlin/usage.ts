import type { UsageRules } from '../../model/usage.js';

/** Containers close what they made, and parsers look for a factory. */
const BY_CONVENTION = /^((get|set|is)[A-Z]\w*|Companion|serialVersionUID|close|shutdown|valueOf|fromString|of)$/;
const PUBLIC_DECLARATION = /^(?!private|internal)(\w+ )*(class|interface|object|fun|va[lr]|typealias)\b/m;

export const usage: UsageRules = {
  isEntry: (_, source, home) =>
    /\bfun\s+main\s*\(|^(\w+ )*actual /m.test(source) ||
    (!home.isApplication && !home.hasProgram && PUBLIC_DECLARATION.test(source)),
  audienceOf({ head }, home) {
    if (/\bprivate\b/.test(head)) return 'private';
    if (/\binternal\b/.test(head) || home.isApplication) return 'project';
    return home.hasProgram ? 'doubtful' : 'outside';
  },
  isCalledUnnamed: ({ name, head, isMember }) =>
    name === 'main' ||
    /\b(override|operator|actual|external|companion)\b/.test(head) ||
    (isMember && BY_CONVENTION.test(name)),
  reflection:
    /\.get(Declared)?(Method|Field)s?\(|\bClass\.forName\(|\.(declared)?[mM]ember(s|Properties|Functions)\b|\.sealedSubclasses\b/,
  subclass: /^[^{]*\b(class|object)\s+\w+[^{]*?(\)|^[^(]*)\s*:/,
  plainDecorators: /^(Deprecated|Suppress\w*|Jvm[A-Z]\w+|Throws|OptIn|Synchronized|Volatile|PublishedApi)$/,
  comment: /^\s*(\/\/|\/?\*)(?!.*(\[\w|@see|@throws))/,
};

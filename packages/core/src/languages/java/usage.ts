import type { UsageRules } from '../../model/usage.js';

/** Serializers, templates and mappers find accessors by the names of properties, and containers close what they made. */
const BY_CONVENTION =
  /^((get|set|is)[A-Z]\w*|main|premain|agentmain|serialVersionUID|serialPersistentFields|readObjectNoData|close|shutdown|valueOf|fromString|of)$/;

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    /(package|module)-info\.java$/.test(path) ||
    /\bvoid\s+main\s*\(/.test(source) ||
    (!home.isApplication && !home.hasProgram && /^public\b/m.test(source)),
  audienceOf({ head }, home) {
    if (/\bprivate\b/.test(head)) return 'private';
    if (!/\b(public|protected)\b/.test(head) || home.isApplication) return 'project';
    return home.hasProgram ? 'doubtful' : 'outside';
  },
  isCalledUnnamed: ({ name, head, isMember }) =>
    isMember && (BY_CONVENTION.test(name) || /@Override|\bnative\b/.test(head)),
  reflection: /\.get(Declared)?(Method|Field)s?\(|\bClass\.forName\(/,
  subclass: /^[^{]*\b(extends|implements)\b/,
  plainDecorators: /^(Deprecated|Suppress\w+|SafeVarargs|Nullable|Non[nN]ull|FunctionalInterface)$/,
  comment: /^\s*(\/\/|\/?\*)(?!.*(\{@|@see|@throws))/,
};

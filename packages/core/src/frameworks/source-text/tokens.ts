// Go, Rust and Gradle's scripts as trees of tokens, for what terms do not carry: a field's tag, the body of a macro, the names that it makes.

export interface Token {
  kind: 'name' | 'string' | 'group' | 'other';
  /** A string's content, or a group's opening bracket. */
  text: string;
  line: number;
  /** What a group holds. */
  parts: Token[];
  parent?: Token;
  /** Its position among its parent's parts. */
  at: number;
}

const COMMON = String.raw`(?<name>[\p{L}_][\p{L}\p{N}_]*)|\d\w*|::|->|=>|==|\.\.=?|\S`;
const COMMENT = String.raw`(?<comment>//.*|/\*[^]*?\*/)`;
const QUOTED = String.raw`"(?<quoted>(?:\\[^]|[^"\\])*)"|'(?:\\.[^'\n]{0,9}|[^'\\])'`;
const PATTERNS = {
  Gradle: new RegExp(
    String.raw`\n|${COMMENT}|(?<fence>"""|'{3})(?<raw>[^]*?)\k<fence>|(?<mark>["'])(?<quoted>(?:\\.|\$\{[^{}\n]*\}|(?!\$\{[^{}\n]*\})[^\\\n])*?)\k<mark>|${COMMON}`,
    'gu',
  ),
  Go: new RegExp(`\\n|${COMMENT}|\`(?<raw>[^\`]*)\`|${QUOTED}|${COMMON}`, 'gu'),
  Rust: new RegExp(`\\n|${COMMENT}|b?r(?<hashes>#*)"(?<raw>[^]*?)"\\k<hashes>|${QUOTED}|'\\w+|(?:r#)?${COMMON}`, 'gu'),
};
/** Readers recurse into groups, so those that lie deeper are left flat. */
const MAX_NESTING = 200;

/** The whole text, as one group. */
export function tokensOf(source: string, language: keyof typeof PATTERNS): Token {
  const root: Token = { kind: 'group', text: '{', line: 1, parts: [], at: 0 };
  let [parent, line, depth] = [root, 1, 0];
  for (const { 0: whole, groups = {} } of source.matchAll(PATTERNS[language])) {
    const { name, comment, raw, quoted } = groups;
    const string = raw ?? quoted?.replace(/\\(["\\])/g, '$1');
    if (/^[)\]}]$/.test(whole)) {
      if (depth-- <= MAX_NESTING) parent = parent.parent ?? root;
    } else if (whole !== '\n' && comment === undefined) {
      const isGroup = /^[([{]$/.test(whole) && ++depth <= MAX_NESTING;
      const kind = isGroup ? 'group' : name ? 'name' : string === undefined ? 'other' : 'string';
      const token: Token = { kind, text: name ?? string ?? whole, line, parts: [], parent, at: parent.parts.length };
      parent.parts.push(token);
      if (isGroup) parent = token;
    }
    if (whole.includes('\n')) line += whole.split('\n').length - 1;
  }
  return root;
}

export const beside = (token: Token | undefined, distance: number): Token | undefined =>
  token?.parent?.parts[token.at + distance];

/** Whether it is this word or sign, or a group that opens with this bracket. */
export const is = (token: Token | undefined, text: string): boolean => token?.text === text && token.kind !== 'string';

/** The runs between separators. None is empty. */
export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (is(token, separator)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter(({ length }) => length > 0);
}

/** These tokens and all that lie in them, in order. */
export function allTokens(tokens: readonly Token[], found: Token[] = []): Token[] {
  for (const token of tokens) {
    found.push(token);
    allTokens(token.parts, found);
  }
  return found;
}

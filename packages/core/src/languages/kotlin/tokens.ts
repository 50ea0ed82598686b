// Kotlin's tokens, as far as `mask.ts` needs them.

export interface Token {
  /** `content` is the text of a string between its quotes and templates, and `variable` a `$name` in it. */
  kind: 'word' | 'mark' | 'literal' | 'comment' | 'quote' | 'content' | 'variable';
  text: string;
  start: number;
  end: number;
}

const CODE =
  /\s*(?:(\/\/.*|\/\*)|(\$*"(?:"")?)|([\p{L}_][\p{L}\p{N}_$]*|`[^`\n]+`)|(\d\w*|'(?:\\.[^'\n]*|[^'\n])')|(->|::|\S))/uy;
const KINDS = ['comment', 'quote', 'word', 'literal', 'mark'] as const;
const IN_STRING = /\\.|["\n]|(\$+)(\{|[\p{L}_][\p{L}\p{N}_]*)/gu;
const IN_RAW_STRING = /"{3,}|(\$+)(\{|[\p{L}_][\p{L}\p{N}_]*)/gu;
const COMMENT_MARK = /\/\*|\*\//g;

/** Comments nest. */
function endOfComment(text: string, start: number): number {
  COMMENT_MARK.lastIndex = start;
  for (let depth = 0, mark = COMMENT_MARK.exec(text); mark; mark = COMMENT_MARK.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_MARK.lastIndex;
  }
  return text.length;
}

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  /** For each open brace: the opening quote of the string whose template it starts, or nothing. */
  const braces: string[] = [];
  const add = (kind: Token['kind'], start: number, end: number): number => {
    if (end > start) tokens.push({ kind, text: text.slice(start, end), start, end });
    return end;
  };

  /** Reads up to the string's end or its next `${`. */
  function readString(quote: string, start: number): number {
    const isRaw = quote.endsWith('"""');
    const dollars = Math.max(1, quote.indexOf('"'));
    const pattern = isRaw ? IN_RAW_STRING : IN_STRING;
    let from = start;
    pattern.lastIndex = start;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [found, signs = '', name = ''] = match;
      const end = pattern.lastIndex;
      if (found === '\n') return add('content', from, match.index);
      if (found.startsWith('"')) return add('quote', add('content', from, end - (isRaw ? 3 : 1)), end);
      if (signs.length < dollars) continue;
      from = add(name === '{' ? 'mark' : 'variable', add('content', from, end - name.length - 1), end);
      if (name !== '{') continue;
      braces.push(quote);
      return end;
    }
    return add('content', from, text.length);
  }

  for (let at = 0; ; ) {
    CODE.lastIndex = at;
    const match = CODE.exec(text);
    if (!match) return tokens;
    const group = KINDS.findIndex((_, index) => match[index + 1] !== undefined);
    const found = match[group + 1] as string;
    const start = CODE.lastIndex - found.length;
    at = add(KINDS[group] ?? 'mark', start, found === '/*' ? endOfComment(text, start) : CODE.lastIndex);
    if (found === '{') braces.push('');
    const quote = KINDS[group] === 'quote' ? found : found === '}' ? braces.pop() : '';
    if (quote) at = readString(quote, at);
  }
}

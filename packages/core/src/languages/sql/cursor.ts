// A position in a statement's tokens, and the names that stand there.

import { HOLE } from '../../model/traced.js';
import { RESERVED, type Token } from './tokens.js';

export interface WrittenName {
  /** With its schema, as written. Undefined when it is computed. */
  name?: string;
  /** When one interpolated part is the whole name: which, counting from 0. */
  hole?: number;
  /** Its letter case is meant. */
  quoted: boolean;
  /** Lines after the first of the text. */
  line: number;
}

export class Cursor {
  at = 0;
  readonly tokens: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  key(ahead = 0): string {
    return this.tokens[this.at + ahead]?.key ?? '';
  }

  get done(): boolean {
    return this.at >= this.tokens.length;
  }

  /** Steps over the next token if it is one of these. */
  accept(...keys: string[]): boolean {
    const found = keys.includes(this.key());
    if (found) this.at++;
    return found;
  }

  skipAll(keys: ReadonlySet<string>): void {
    while (keys.has(this.key())) this.at++;
  }

  /** Steps over the first `key` among the next few tokens, if there is one. */
  seek(key: string, within: number): boolean {
    for (let ahead = 0; ahead < within; ahead++) {
      if (this.key(ahead) !== key) continue;
      this.at += ahead + 1;
      return true;
    }
    return false;
  }

  isName(ahead = 0): boolean {
    const token = this.tokens[this.at + ahead];
    if (token?.kind === 'word') return !RESERVED.has(token.key);
    return token?.kind === 'computed' || (token?.kind === 'quoted' && token.text.trim() !== '');
  }

  name(): WrittenName | undefined {
    if (!this.isName()) return undefined;
    let last = this.tokens[this.at++] as Token;
    let schema: Token | undefined;
    for (let next = this.tokens[this.at + 1]; this.key() === '.'; next = this.tokens[this.at + 1]) {
      if (!next || next.kind === 'mark' || next.kind === 'literal') break;
      [schema, last] = [last, next];
      this.at += 2;
    }
    const { kind, text, line, holes } = last;
    if (kind === 'computed') return { hole: text === HOLE ? holes : undefined, quoted: false, line };
    const name = schema && schema.kind !== 'computed' ? `${schema.text}.${text}` : text;
    return { name, quoted: kind === 'quoted', line };
  }

  names(): WrittenName[] {
    const names: WrittenName[] = [];
    for (let name = this.name(); name; name = this.accept(',') ? this.name() : undefined) names.push(name);
    return names;
  }

  /** In lower case. */
  alias(): string | undefined {
    this.accept('as');
    const token = this.tokens[this.at];
    if (!token || !this.isName() || token.kind === 'computed' || /^(insert|update|delete)$/.test(token.key))
      return undefined;
    this.at++;
    return token.text.toLowerCase();
  }
}

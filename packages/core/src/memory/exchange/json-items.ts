// Cuts a JSON object into its members, and each list among them into its items, as its text arrives. It only finds
// where a value ends. `JSON.parse` reads each one, and so decides whether it is valid.

export type JsonPart = { name: string; value: unknown } | { name: string; item: unknown; index: number };

/** The rest of a string, up to its closing quote, a backslash or the end of the text. */
const PLAIN = /[^"\\]*/y;
const STRUCTURE = /["[\]{},:/]/g;

export class JsonItems {
  /** Whether the object has been closed. */
  isWhole = false;
  private depth = 0;
  private inString = false;
  private isEscaped = false;
  /** The start of the value that is being read, from earlier pieces. */
  private held = '';
  private name: string | undefined;
  /** Of the next item, while a list is open. After it, -1. */
  private index: number | undefined;
  private readonly names = new Set<string>();

  /** Throws a `SyntaxError` for what is not plain JSON, and for a member that comes twice. */
  read(text: string): JsonPart[] {
    const parts: JsonPart[] = [];
    let start = 0;
    for (let at = this.skipString(text, 0); at < text.length; at = this.skipString(text, at + 1)) {
      STRUCTURE.lastIndex = at;
      if (!STRUCTURE.test(text)) break;
      at = STRUCTURE.lastIndex - 1;
      const sign = text.charAt(at);
      if (sign === '/' || this.isWhole) throw new SyntaxError(`Unexpected ${sign}`);
      if (sign === '"') this.inString = true;
      else if (this.isBoundary(sign)) {
        this.finish(this.held + text.slice(start, at), sign, parts);
        this.held = '';
        start = at + 1;
      }
    }
    this.held += text.slice(start);
    if (this.isWhole) expectNothing(this.held);
    return parts;
  }

  /** Where the string that is open ends. */
  private skipString(text: string, from: number): number {
    let at = from;
    for (; this.inString && at < text.length; at++) {
      if (this.isEscaped) {
        this.isEscaped = false;
        continue;
      }
      PLAIN.lastIndex = at;
      PLAIN.test(text);
      at = PLAIN.lastIndex;
      if (text[at] === '"') this.inString = false;
      else if (at < text.length) this.isEscaped = true;
    }
    return at;
  }

  /** Follows the nesting, and says whether the sign is the object's own or a list's. */
  private isBoundary(sign: string): boolean {
    const own = this.index === undefined || this.index < 0 ? 1 : 2;
    if (sign === '{' || sign === '[') return ++this.depth === 1 || (this.depth === 2 && own === 1 && sign === '[');
    return (sign === '}' || sign === ']' ? this.depth-- : this.depth) <= own;
  }

  /** `text` is what stands between the last boundary and this one. */
  private finish(text: string, sign: string, parts: JsonPart[]): void {
    const { name, index } = this;
    const isInList = index !== undefined && index >= 0;
    if (sign === '{') expectNothing(text);
    else if (name === undefined) this.beginMember(text, sign);
    else if (sign === '[' && index === undefined) {
      expectNothing(text);
      this.index = 0;
    } else if (isInList && (sign === ',' || sign === ']')) {
      if (sign === ',' || index > 0 || text.trim()) parts.push({ name, item: JSON.parse(text), index });
      this.index = sign === ',' ? index + 1 : -1;
    } else if (!isInList && (sign === ',' || sign === '}')) {
      if (index === undefined) parts.push({ name, value: JSON.parse(text) });
      else expectNothing(text);
      this.name = undefined;
      this.index = undefined;
      this.isWhole = sign === '}';
    } else throw new SyntaxError(`Unexpected ${sign}`);
  }

  private beginMember(text: string, sign: string): void {
    const name: unknown = JSON.parse(text);
    if (sign !== ':' || typeof name !== 'string' || this.names.has(name)) throw new SyntaxError('Expected a new name');
    this.names.add(name);
    this.name = name;
  }
}

function expectNothing(text: string): void {
  if (/[^ \t\r\n]/.test(text)) throw new SyntaxError(`Unexpected ${text.trim().slice(0, 20)}`);
}

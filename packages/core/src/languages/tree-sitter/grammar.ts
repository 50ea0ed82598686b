// A grammar's tables, read once from the parser's memory. The offsets are those of `TSLanguage` in tree-sitter's `parser.h`.
import type { Language } from 'web-tree-sitter';

export interface NodeType {
  name: string;
  isNamed: boolean;
  isComment: boolean;
  /** Its text counts as a whole, white space included. */
  isAtomic: boolean;
}

/** What one rule of the grammar says of its children, by their positions. Comments have no position. */
export interface Production {
  aliases: (NodeType | undefined)[];
  fields: (string | undefined)[];
}

export interface Grammar {
  /** By symbol. */
  types: NodeType[];
  productions: Production[];
}

const VERSION = 0;
const SYMBOL_COUNT = 4;
const ALIAS_COUNT = 8;
const PRODUCTION_COUNT = 28;
const FIELD_COUNT = 32;
const ALIASES_PER_PRODUCTION = 36;
const FIELD_SLICES = 64;
const FIELD_ENTRIES = 68;
const PUBLIC_SYMBOLS = 76;
const ALIASES = 84;
/** The versions of the grammars' binary interface that are laid out so. */
const KNOWN_VERSIONS = [13, 14, 15];

const COMMENT = /^(comment|line_comment|block_comment|line_continuation)$/;

/** V8 compares a property's name with a literal by address, and any other string by its characters. */
const interned = (name: string): string => Object.keys({ [name]: true })[0] as string;

export function nodeType(name: string, isNamed: boolean): NodeType {
  const isComment = COMMENT.test(name);
  return { name: interned(name), isNamed, isComment, isAtomic: isComment || name === 'string_content' };
}

/** The binding keeps each object's address under this key. */
export const addressOf = (object: object): number => (object as { 0: number })[0];

/** Undefined if the memory does not hold the grammar in a layout that is known here. */
export function readGrammar(language: Language, { buffer }: { buffer: ArrayBuffer }): Grammar | undefined {
  const view = new DataView(buffer);
  const base = addressOf(language);
  if (base + ALIASES + 4 > buffer.byteLength) return undefined;
  const short = (address: number): number => view.getUint16(address, true);
  const member = (offset: number): number => view.getUint32(base + offset, true);
  const symbolCount = member(SYMBOL_COUNT) + member(ALIAS_COUNT);
  if (!KNOWN_VERSIONS.includes(member(VERSION)) || symbolCount !== language.nodeTypeCount) return undefined;

  const types = Array.from({ length: symbolCount }, (_, symbol) => {
    const shown = short(member(PUBLIC_SYMBOLS) + symbol * 2);
    return nodeType(language.types[shown] ?? 'ERROR', language.nodeTypeIsNamed(shown));
  });
  const fieldNames = Array.from(language.fields, (name) => interned(name ?? ''));
  const width = short(base + ALIASES_PER_PRODUCTION);
  const productions = Array.from({ length: member(PRODUCTION_COUNT) }, (_, id): Production => {
    const aliases = Array.from({ length: width }, (_, position) => {
      const alias = id && short(member(ALIASES) + (id * width + position) * 2);
      return alias ? types[alias] : undefined;
    });
    const fields = aliases.map((): string | undefined => undefined);
    const slice = member(FIELD_SLICES) + id * 4;
    for (let at = 0; member(FIELD_COUNT) > 0 && at < short(slice + 2); at++) {
      const entry = member(FIELD_ENTRIES) + (short(slice) + at) * 4;
      const isInherited = view.getUint8(entry + 3) !== 0;
      if (!isInherited) fields[view.getUint8(entry + 2)] ??= fieldNames[short(entry)];
    }
    return { aliases, fields };
  });
  return { types, productions };
}

// Java's tokens, with the types and annotations among them. Terms carry neither type arguments nor nested annotations.

export interface Word {
  text: string;
  line: number;
}

export interface Words {
  all: readonly Word[];
  at: number;
}

export interface TypeUse {
  name: string;
  args: TypeUse[];
}

/** One item of an attribute: an annotation, or the words of an expression. */
export type Item = Mark | string[];

/** An annotation. */
export interface Mark {
  name: string;
  line: number;
  attributes: Map<string, Item[]>;
}

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\p{L}\p{N}_$]+(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*|\S/gu;

/** A dotted name is one word. */
export function wordsOf(text: string): Words {
  const all: Word[] = [];
  let [line, lineEnd] = [1, text.indexOf('\n')];
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    if (!/^\/[/*]/.test(word)) all.push({ text: word, line });
  }
  return { all, at: 0 };
}

export const peek = ({ all, at }: Words, ahead = 0): string => all[at + ahead]?.text ?? '';
export const take = (words: Words): string => words.all[words.at++]?.text ?? '';
export const isName = (word: string): boolean => /^[\p{L}_$]/u.test(word);

export function accept(words: Words, text: string): boolean {
  const found = peek(words) === text;
  if (found) words.at++;
  return found;
}

/** Steps up to the first of these marks that is outside all brackets, or to a bracket that closes an outer one. */
export function takeUntil(words: Words, marks: string): string[] {
  const taken: string[] = [];
  for (let depth = 0, word = peek(words); word !== ''; word = peek(words)) {
    if (depth === 0 && (marks.includes(word) || word === ')' || word === '}')) break;
    depth += word === '(' || word === '{' ? 1 : word === ')' || word === '}' ? -1 : 0;
    taken.push(take(words));
  }
  return taken;
}

function readItems(words: Words): Item[] {
  if (peek(words) === '@') return [readMark(words)];
  if (!accept(words, '{')) return [takeUntil(words, ',')];
  const items: Item[] = [];
  do if (peek(words) !== '}') items.push(...readItems(words));
  while (accept(words, ','));
  accept(words, '}');
  return items;
}

export function readMark(words: Words): Mark {
  const line = words.all[words.at++]?.line ?? 1;
  const mark: Mark = { name: take(words).replace(/.*\./, ''), line, attributes: new Map() };
  if (!accept(words, '(')) return mark;
  do {
    const key = peek(words, 1) === '=' ? take(words) : 'value';
    accept(words, '=');
    mark.attributes.set(key, readItems(words));
  } while (accept(words, ','));
  accept(words, ')');
  return mark;
}

/** `<A, B extends C>`. A wildcard stands for its bound, and a type parameter for itself. */
export function readTypeList(words: Words): TypeUse[] {
  const types: TypeUse[] = [];
  if (!accept(words, '<')) return types;
  do {
    const type = readType(words);
    const bounds: TypeUse[] = [];
    while (accept(words, 'extends') || accept(words, 'super') || accept(words, '&')) bounds.push(readType(words));
    types.push(type.name === '?' ? (bounds[0] ?? type) : type);
  } while (accept(words, ','));
  accept(words, '>');
  return types;
}

export function readType(words: Words): TypeUse {
  while (peek(words) === '@') readMark(words);
  const type = { name: take(words), args: readTypeList(words) };
  while (/^[[\].]$/.test(peek(words))) words.at++;
  return type;
}

export const markNamed = (marks: readonly Mark[], ...names: string[]): Mark | undefined =>
  marks.find(({ name }) => names.includes(name));

const itemsOf = (mark: Mark | undefined, key: string): Item[] => mark?.attributes.get(key) ?? [];

export const marksIn = (mark: Mark | undefined, key: string): Mark[] =>
  itemsOf(mark, key).filter((item): item is Mark => !Array.isArray(item));

export const expressionsIn = (mark: Mark | undefined, key: string): string[][] =>
  itemsOf(mark, key).filter((item) => Array.isArray(item));

/** Whether an attribute has a constant of such a name: `ALL` for `CascadeType.ALL`. */
export const says = (mark: Mark | undefined, key: string, ...names: string[]): boolean =>
  expressionsIn(mark, key).some(([word = '']) => names.includes(word.replace(/.*\./, '')));

/** Those of one name, also from the annotation that holds several. */
export const repeated = (marks: readonly Mark[], name: string, plural = `${name}s`): Mark[] =>
  marks.flatMap((mark) => (mark.name === name ? [mark] : mark.name === plural ? marksIn(mark, 'value') : []));

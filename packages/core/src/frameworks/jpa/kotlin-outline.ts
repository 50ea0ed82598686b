// The declarations of a Kotlin file, in the form that Java's have. A property is a field.

import type { JavaType, Member, Outline } from './outline.js';
import {
  accept,
  type Item,
  isName,
  type Mark,
  peek,
  type TypeUse,
  take,
  takeUntil,
  type Words,
  wordsOf,
} from './syntax.js';

const lineAt = ({ all, at }: Words, ahead = 0): number => all[at + ahead]?.line ?? 1;

/** Steps over a pair of brackets, if one starts here, and says whether it did. */
function skipGroup(words: Words): boolean {
  if (!accept(words, '(') && !accept(words, '{')) return false;
  takeUntil(words, '');
  words.at++;
  return true;
}

/** `"from $TABLE".trimIndent()` as Java would write it: a string, then a name. */
const plainWords = (words: readonly string[]): string[] =>
  words.flatMap((word) => {
    if (!word.startsWith('"')) return /^trim(Indent|Margin)$/.test(word) ? [] : word;
    const parts = word.replace(/^"("")?|"("")?$/g, '').split(/(?<!\\)\$(?:\{([^}]*)\}|([A-Za-z_]\w*))/);
    return parts.flatMap((part, at) => (part ? (at % 3 === 0 ? `"${part}"` : part.replace(/^\W/, '_')) : []));
  });

function readItems(words: Words): Item[] {
  const isCall = peek(words, 1) === '(';
  if (isCall && /(^|\.)[A-Z]\w*$/.test(peek(words))) return [readMark(words)];
  if (isCall && accept(words, 'arrayOf')) words.at++;
  else if (!accept(words, '[')) return /^[\])]$/.test(peek(words)) ? [] : [plainWords(takeUntil(words, ',]'))];
  const items: Item[] = [];
  do items.push(...readItems(words));
  while (accept(words, ','));
  words.at++;
  return items;
}

/** Starts after the `@`, which an annotation inside another lacks. */
function readMark(words: Words): Mark {
  const line = lineAt(words);
  if (peek(words, 1) === ':' && /^[a-z]+$/.test(peek(words))) words.at += 2;
  const mark: Mark = { name: take(words).replace(/.*\./, ''), line, attributes: new Map() };
  if (!accept(words, '(')) return mark;
  do {
    const key = peek(words, 1) === '=' ? take(words) : 'value';
    accept(words, '=');
    mark.attributes.set(key, [...(mark.attributes.get(key) ?? []), ...readItems(words)]);
  } while (accept(words, ','));
  accept(words, ')');
  return mark;
}

const MODIFIER =
  /^(public|protected|private|internal|open|final|abstract|override|lateinit|const|data|enum|sealed|inner|value|annotation|companion|suspend|inline|operator|infix|vararg)$/;

function readMarks(words: Words): Mark[] {
  const marks: Mark[] = [];
  for (;;) {
    if (accept(words, '@')) marks.push(readMark(words));
    else if (MODIFIER.test(peek(words)) && (isName(peek(words, 1)) || peek(words, 1) === '@')) words.at++;
    else return marks;
  }
}

/** `<out A, B : C>` */
function readTypeList(words: Words): TypeUse[] {
  const types: TypeUse[] = [];
  if (!accept(words, '<')) return types;
  do {
    if (/^(in|out|reified)$/.test(peek(words))) words.at++;
    if (peek(words) !== '>') types.push(readType(words));
    if (accept(words, ':')) readType(words);
  } while (accept(words, ','));
  accept(words, '>');
  return types;
}

function readType(words: Words): TypeUse {
  readMarks(words);
  if (skipGroup(words)) return { name: '', args: [] };
  const type = { name: take(words), args: readTypeList(words) };
  accept(words, '?');
  return type;
}

/** `holder` takes those that are properties. */
function readParameters(words: Words, holder?: JavaType): Map<string, TypeUse> {
  const parameters = new Map<string, TypeUse>();
  while (peek(words) !== ')' && peek(words) !== '') {
    const marks = readMarks(words);
    const isProperty = accept(words, 'val') || accept(words, 'var');
    const [line, name] = [lineAt(words), take(words)];
    if (accept(words, ':')) {
      const type = readType(words);
      parameters.set(name, type);
      if (isProperty) holder?.members.push({ name, line, type, marks, modifiers: [] });
    }
    takeUntil(words, ',');
    if (!accept(words, ',')) break;
  }
  accept(words, ')');
  return parameters;
}

function readFunction(words: Words, marks: Mark[]): Member {
  readTypeList(words);
  const [line, name] = [lineAt(words), takeUntil(words, '({=').at(-1) ?? ''];
  const parameters = accept(words, '(') ? readParameters(words) : new Map<string, TypeUse>();
  const type = accept(words, ':') ? readType(words) : { name: '', args: [] };
  return { name, line, type, marks, modifiers: [], parameters, hasBody: /^[{=]$/.test(peek(words)) };
}

function readProperty(words: Words, marks: Mark[]): Member {
  const [line, name] = [lineAt(words), take(words)];
  const declared = accept(words, ':') ? readType(words) : undefined;
  // Without a field behind it, there is nothing to store.
  const modifiers = /^(by|get)$/.test(peek(words)) ? ['transient'] : [];
  const value: string[] = [];
  const hasValue = accept(words, '=');
  if (hasValue && (isName(peek(words)) ? peek(words, 1) === '+' : peek(words).startsWith('"'))) {
    do value.push(take(words));
    while (accept(words, '+'));
  }
  // `= mutableSetOf<Pet>()` says as much as a type does.
  const type = declared ?? (hasValue && value.length === 0 ? readType({ ...words }) : { name: '', args: [] });
  return { name, line, type, marks, modifiers, value: plainWords(value) };
}

const asStatic = (member: Member): Member => ({ ...member, modifiers: ['static'] });

function readClass(words: Words, outline: Outline, marks: Mark[], outer?: JavaType): void {
  const [line, name] = [marks[0]?.line ?? lineAt(words), take(words)];
  const typeParameters = readTypeList(words).map((parameter) => parameter.name);
  const symbol = outer ? `${outer.symbol}.${name}` : name;
  const type: JavaType = { path: outline.path, symbol, line, marks, typeParameters, bases: [], members: [], outline };
  outline.types.set(symbol, type);
  const ahead = { ...words };
  readMarks(ahead);
  if (accept(ahead, 'constructor')) words.at = ahead.at;
  if (accept(words, '(')) readParameters(words, type);
  for (let goesOn = accept(words, ':'); goesOn; goesOn = accept(words, ',')) {
    const base = readType(words);
    // The class that is extended comes first, as in Java.
    if (peek(words) === '(' && skipGroup(words)) type.bases.unshift(base);
    else type.bases.push(base);
    if (accept(words, 'by') && take(words) && peek(words) === '(') skipGroup(words);
  }
  if (accept(words, '{')) type.members.push(...readBody(words, outline, type));
}

/** Whatever is no declaration is stepped over, so nothing has to know where an expression ends. */
function readBody(words: Words, outline: Outline, holder?: JavaType): Member[] {
  const members: Member[] = [];
  while (peek(words) !== '' && !accept(words, '}')) {
    const marks = readMarks(words);
    const before = peek(words, -1);
    if (skipGroup(words)) continue;
    const word = take(words);
    if (word === 'package') outline.imports.push(`${take(words)}.*`);
    else if (word === 'import') outline.imports.push(take(words) + (accept(words, '.') ? take(words) : ''));
    else if (word === 'val' || word === 'var') members.push(readProperty(words, marks));
    else if (word === 'fun' && peek(words) !== 'interface') members.push(readFunction(words, marks));
    else if (word === 'object' && before === 'companion') {
      if (isName(peek(words)) && peek(words, 1) === '{') words.at++;
      if (accept(words, '{')) members.push(...readBody(words, outline, holder).map(asStatic));
    } else if (/^(class|interface|object)$/.test(word) && before !== ':' && isName(peek(words)))
      readClass(words, outline, marks, holder);
  }
  return members;
}

export function readKotlinOutline(text: string, outline: Outline): void {
  const words = wordsOf(text.replace(/`([^`\n"]+)`/g, (_, name: string) => name.replace(/\W/g, '_')));
  const constants = readBody(words, outline).filter(({ value }) => value?.length);
  for (const { members } of outline.types.values()) members.push(...constants.map(asStatic));
}

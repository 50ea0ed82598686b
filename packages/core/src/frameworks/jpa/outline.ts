// The declarations of a Java file as they are written, without the code in them.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { SymbolRef } from '../../model/traced.js';
import { readKotlinOutline } from './kotlin-outline.js';
import {
  accept,
  isName,
  type Mark,
  peek,
  readMark,
  readType,
  readTypeList,
  type TypeUse,
  take,
  takeUntil,
  type Words,
  wordsOf,
} from './syntax.js';

export interface Member {
  name: string;
  line: number;
  type: TypeUse;
  marks: Mark[];
  modifiers: string[];
  /** Only a method has them. */
  parameters?: Map<string, TypeUse>;
  hasBody?: boolean;
  /** The words of a field's initial value. */
  value?: string[];
}

export interface JavaType extends SymbolRef {
  line: number;
  marks: Mark[];
  typeParameters: string[];
  bases: TypeUse[];
  members: Member[];
  outline: Outline;
}

export interface Outline {
  path: string;
  /** The file's own package is among them, with a star. */
  imports: string[];
  types: Map<string, JavaType>;
}

const MODIFIER =
  /^(public|protected|private|static|final|abstract|transient|volatile|default|synchronized|native|strictfp|sealed|non|-)$/;

function readModifiers(words: Words): Pick<Member, 'marks' | 'modifiers'> {
  const [marks, modifiers]: [Mark[], string[]] = [[], []];
  for (;;) {
    if (peek(words) === '@' && peek(words, 1) !== 'interface') marks.push(readMark(words));
    else if (MODIFIER.test(peek(words)) || peek(words) === '@') modifiers.push(take(words));
    else return { marks, modifiers };
  }
}

function readParameters(words: Words): Map<string, TypeUse> {
  const parameters = new Map<string, TypeUse>();
  while (peek(words) !== ')' && peek(words) !== '') {
    readModifiers(words);
    const type = readType(words);
    parameters.set(take(words), type);
    takeUntil(words, ',');
    if (!accept(words, ',')) break;
  }
  accept(words, ')');
  return parameters;
}

/** Steps past the end of a declaration, and says whether that was a block. */
function skipRest(words: Words): boolean {
  takeUntil(words, ';{');
  if (!accept(words, '{')) {
    accept(words, ';');
    return false;
  }
  takeUntil(words, '}');
  words.at++;
  return true;
}

function readClass(words: Words, outline: Outline, marks: Mark[], outer?: JavaType): void {
  const line = marks[0]?.line ?? words.all[words.at]?.line ?? 1;
  const [kind, name] = [take(words), take(words)];
  const typeParameters = readTypeList(words).map((parameter) => parameter.name);
  const symbol = outer ? `${outer.symbol}.${name}` : name;
  const type: JavaType = { path: outline.path, symbol, line, marks, typeParameters, bases: [], members: [], outline };
  outline.types.set(symbol, type);
  for (const [field, use] of accept(words, '(') ? readParameters(words) : [])
    type.members.push({ name: field, line, type: use, marks: [], modifiers: [] });
  while (/^(extends|implements|,)$/.test(peek(words)) && take(words)) type.bases.push(readType(words));
  takeUntil(words, '{');
  if (!accept(words, '{')) return;
  if (kind === 'enum') takeUntil(words, ';');
  while (peek(words) !== '' && !accept(words, '}')) readDeclaration(words, outline, type);
}

function readMember(words: Words, holder: JavaType, start: Pick<Member, 'marks' | 'modifiers'>): void {
  readTypeList(words);
  const type = readType(words);
  const line = words.all[words.at]?.line ?? 1;
  if (isName(peek(words)) && peek(words, 1) === '(') {
    const name = take(words);
    words.at++;
    holder.members.push({ ...start, name, line, type, parameters: readParameters(words), hasBody: skipRest(words) });
    return;
  }
  const isField = isName(peek(words));
  // A comma in `new HashMap<A, B>()` starts no other field.
  for (; isName(peek(words)); accept(words, ',')) {
    const isDeclared = /^[=,;[]$/.test(peek(words, 1));
    const [name = '', , ...value] = takeUntil(words, ',;');
    if (isDeclared) holder.members.push({ ...start, name, line, type, value });
  }
  if (!isField) skipRest(words);
}

function readDeclaration(words: Words, outline: Outline, holder?: JavaType): void {
  const start = words.at;
  const modifiers = readModifiers(words);
  if (/^(class|interface|enum|record)$/.test(peek(words)) && isName(peek(words, 1)))
    readClass(words, outline, modifiers.marks, holder);
  else if (holder && (isName(peek(words)) || peek(words) === '<')) readMember(words, holder, modifiers);
  else if (accept(words, 'package')) outline.imports.push(`${take(words)}.*`);
  else if (accept(words, 'import'))
    outline.imports.push(
      takeUntil(words, ';')
        .join('')
        .replace(/^static/, ''),
    );
  else skipRest(words);
  if (words.at === start) words.at++;
}

export function outlineOf({ workspace }: FrameworkFile, path: string): Outline {
  return workspace.memo(`java outline ${path}`, () => {
    const outline: Outline = { path, imports: [], types: new Map() };
    const text = workspace.read(path) ?? '';
    if (path.endsWith('.kt')) readKotlinOutline(text, outline);
    else for (const words = wordsOf(text); peek(words) !== ''; ) readDeclaration(words, outline);
    return outline;
  });
}

export const typeAt = (file: FrameworkFile, { path, symbol }: SymbolRef): JavaType | undefined =>
  outlineOf(file, path).types.get(symbol);

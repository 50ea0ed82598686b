// Takes the notes that `notes.ts` asks for.

import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { literalText, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { typeNamed } from '../../languages/typescript/extract/types.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { UNKNOWN } from '../../model/expr.js';
import { type Term, UNKNOWN_TERM } from '../../model/sites.js';
import { pushTo } from '../../support/collections.js';
import { NoteKey } from './notes.js';

export interface Wanted {
  topic: string;
  /** Matches the text of a file that may have such types. */
  files: RegExp;
  /** The names of the types and decorators that matter. */
  types: RegExp;
  /** The methods whose receiver or first argument may be a row, separated by spaces. */
  methods: string;
}

const callTerm = (callee: Term, args: Term[]): Term => ['call', '', callee, ['object'], ...args];
const writtenName = (node: Ts.Node): string => (ts.isIdentifier(node) ? node.text : (memberAccess(node)?.name ?? ''));

function typeTerm(file: FileContext, node: Ts.Node): Term {
  const name = ts.isTypeReferenceNode(node) ? node.typeName : (node as Ts.ExpressionWithTypeArguments).expression;
  return name ? ['name', writtenName(name), typeNamed(file, name)] : UNKNOWN_TERM;
}

function valueTerm(file: FileContext, written: Ts.Node | undefined): Term {
  if (!written) return UNKNOWN_TERM;
  const node = uncast(written);
  const access = memberAccess(node);
  const text = literalText(node) ?? (access?.name === 'name' ? writtenName(access.receiver) : undefined);
  return text === undefined ? ['name', writtenName(node), valueOfNode(file, written)] : ['text', text];
}

/** The named types that a type is made of, without the containers around them. */
function partsOf(node: Ts.Node | undefined): Ts.NodeWithTypeArguments[] {
  if (!node) return [];
  if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) return node.types.flatMap(partsOf);
  if (ts.isArrayTypeNode(node)) return partsOf(node.elementType);
  if (!ts.isTypeReferenceNode(node)) return [];
  return /^(Promise|Array|Readonly)$/.test(writtenName(node.typeName)) ? partsOf(node.typeArguments?.[0]) : [node];
}

function notesOf(file: FileContext, { types }: Wanted, node: Ts.Node): Term[] {
  const isClass = ts.isClassLike(node) || ts.isInterfaceDeclaration(node);
  const parts = isClass
    ? (node.heritageClauses ?? []).flatMap((clause) => (clause.token === Kind.ExtendsKeyword ? [...clause.types] : []))
    : partsOf((node as Partial<Ts.VariableDeclaration>).type);
  const isWanted = (part: Ts.NodeWithTypeArguments): boolean =>
    (isClass && part.typeArguments !== undefined) || types.test(typeTerm(file, part)[1] as string);
  const injections = ((node as Partial<Ts.ParameterDeclaration>).modifiers ?? []).flatMap((modifier) => {
    const call = ts.isDecorator(modifier) && ts.isCallExpression(modifier.expression) && modifier.expression;
    return call && types.test(writtenName(call.expression))
      ? [callTerm(valueTerm(file, call.expression), [valueTerm(file, call.arguments[0])])]
      : [];
  });
  const argumentsOf = ({ typeArguments }: Ts.NodeWithTypeArguments): Term[] =>
    (typeArguments ?? []).map((one) => typeTerm(file, partsOf(one)[0] ?? one));
  return [
    ...injections,
    ...(parts.some(isWanted) ? parts : []).map((part) => callTerm(typeTerm(file, part), argumentsOf(part))),
  ];
}

function noteTypes(file: FileContext, wanted: Wanted, note: (key: string, term: Term) => void): void {
  const visit = (node: Ts.Node, around: string): void => {
    const declared = file.declared.get(node)?.name;
    const parameter = ts.isParameter(node) ? nameText(node.name) : undefined;
    for (const term of declared !== undefined || parameter ? notesOf(file, wanted, node) : []) {
      if (declared !== undefined) note(NoteKey.type(wanted.topic, declared), term);
      if (parameter) note(NoteKey.type(wanted.topic, around, parameter), term);
    }
    const owner = file.owners.get(node)?.name ?? around;
    ts.forEachChild(node, (child) => visit(child, owner));
  };
  visit(file.source, '');
}

export function notingHooks(wanted: Wanted): TypeScriptHooks {
  const taken = new WeakMap<FileContext, Map<string, Term[]>>();
  const note = (file: FileContext, key: string, term: Term): void =>
    pushTo(taken.get(file) ?? (taken.set(file, new Map()).get(file) as Map<string, Term[]>), key, term);
  return {
    methods: [
      [
        wanted.methods,
        ({ file, call, receiver, method, at }) => {
          const written = [receiver, ...call.arguments.slice(0, 1)];
          const typed = written.map((node) => valueTerm(file, node));
          const names = written.map((node): Term => ['name', writtenName(uncast(node)), UNKNOWN]);
          const pairs = typed.map((term, position): Term => ['list', term, names[position] as Term]);
          note(file, NoteKey.call(wanted.topic, file.lineOf(at), method), callTerm(UNKNOWN_TERM, pairs));
        },
      ],
    ],
    finish(file) {
      if (wanted.files.test(file.source.text)) noteTypes(file, wanted, (key, term) => note(file, key, term));
      for (const [key, terms] of taken.get(file) ?? [])
        file.facts.sites.definitions.push([`@${key}`, ['list', ...terms]]);
    },
  };
}

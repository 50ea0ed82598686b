// jsonc-parser's own `modify` reformats the neighbours of an edit and drops the comments beside a removed member.
import { findNodeAtLocation, type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineEndingOf } from '../text-file.js';
import { type Document, type Format, isDocument, isSame } from './document.js';

type Path = (string | number)[];

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
const BLANKS_AND_COMMENTS = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
const COMMENTS_ON_THIS_LINE = /(?:[ \t]*(?:\/\/.*|\/\*.*?\*\/))*/y;

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return from + (pattern.exec(text)?.[0].length ?? 0);
}

function nodeAt(text: string, path: Path): Node {
  const tree = parseTree(text, [], LENIENT);
  const node = tree && findNodeAtLocation(tree, path);
  if (!node) throw new Error(`"${path.join('.')}" is written more than once`);
  return node;
}

const indentUnitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll('\n', lineEndingOf(text) + indent);
}

/** A new member goes first, where it brings its own comma and no other member has to change. */
function insert(text: string, path: Path, label: string, value: unknown): string {
  const container = nodeAt(text, path);
  const outer = indentAt(text, container.offset);
  const inner = outer + indentUnitOf(text);
  const member = lineEndingOf(text) + inner + label + render(text, value, inner);
  const start = skip(COMMENTS_ON_THIS_LINE, text, container.offset + 1);
  if (container.children?.length) return splice(text, start, start, `${member},`);
  const closesOnThisLine = !text.slice(start, endOf(container)).includes('\n');
  return splice(text, start, start, closesOnThisLine ? member + lineEndingOf(text) + outer : member);
}

function remove(text: string, path: Path): string {
  const value = nodeAt(text, path);
  const member = value.parent?.type === 'property' ? value.parent : value;
  const container = member.parent ?? member;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const commaAfter = (node: Node): number | undefined => {
    const next = skip(BLANKS_AND_COMMENTS, text, endOf(node));
    return text[next] === ',' ? next : undefined;
  };
  const ownComma = commaAfter(member);
  const afterwards = text.slice(ownComma === undefined ? endOf(member) : ownComma + 1);
  const before = text.slice(0, member.offset);
  // The line break before the member goes with it, unless it is all that ends a comment.
  const breakNeeded = /\/\/.*$/.test(before.trimEnd().split('\n').at(-1) ?? '') && !/^[ \t]*\r?\n/.test(afterwards);
  const kept = breakNeeded ? before : before.replace(/(\r?\n)?[ \t]*$/, '');
  const between = ownComma === undefined ? '' : text.slice(endOf(member), ownComma);
  const edited = kept + between + afterwards;
  const lastComma = ownComma === undefined && previous ? commaAfter(previous) : undefined;
  if (lastComma !== undefined) return splice(edited, lastComma, lastComma + 1);
  const inside = container.offset + 1;
  return siblings.length > 1 ? edited : edited.slice(0, inside) + edited.slice(inside).replace(/^\s+(?=[}\]])/, '');
}

function reconcileObject(text: string, path: Path, current: Document, wanted: Document): string {
  return Object.keys({ ...wanted, ...current })
    .reverse()
    .reduce((edited, key) => {
      if (wanted[key] === undefined) return current[key] === undefined ? edited : remove(edited, [...path, key]);
      if (current[key] === undefined) return insert(edited, path, `${JSON.stringify(key)}: `, wanted[key]);
      return reconcile(edited, [...path, key], current[key], wanted[key]);
    }, text);
}

/** Handles a list that loses members anywhere and gains them at its start. */
function reconcileList(text: string, path: Path, current: unknown[], wanted: unknown[]): string | undefined {
  const isIn = (list: unknown[], item: unknown): boolean => list.some((other) => isSame(other, item));
  const added = wanted.filter((item) => !isIn(current, item));
  if (!isSame([...added, ...current.filter((item) => isIn(wanted, item))], wanted)) return undefined;
  const shortened = current.reduceRight<string>(
    (edited, item, at) => (isIn(wanted, item) ? edited : remove(edited, [...path, at])),
    text,
  );
  return added.reduceRight<string>((edited, item) => insert(edited, path, '', item), shortened);
}

function reconcile(text: string, path: Path, current: unknown, wanted: unknown): string {
  if (isSame(current, wanted)) return text;
  if (isDocument(current) && isDocument(wanted)) return reconcileObject(text, path, current, wanted);
  const edited = Array.isArray(current) && Array.isArray(wanted) && reconcileList(text, path, current, wanted);
  if (edited) return edited;
  const node = nodeAt(text, path);
  return splice(text, node.offset, endOf(node), render(text, wanted, indentAt(text, node.offset)));
}

function parseDocument(text: string): Document {
  const errors: ParseError[] = [];
  const value = parse(text, errors, LENIENT);
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`line ${line} is not valid JSON (${printParseErrorCode(first.error)})`);
  }
  if (value !== undefined && !isDocument(value)) throw new Error('it does not hold a JSON object');
  return value ?? {};
}

export const JSON_FORMAT: Format = {
  parse: parseDocument,
  edit(text, wanted) {
    if (parseTree(text, [], LENIENT)) return reconcile(text, [], parseDocument(text), wanted);
    const newline = lineEndingOf(text);
    const comments = text.trim() === '' ? '' : text.trimEnd() + newline;
    return comments + render(text, wanted, '') + newline;
  },
};

// The keys of an object that is given to a query, as far as one file shows them.
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import {
  assignmentIn,
  eachStatement,
  isFunctionValue,
  memberAccess,
  nameText,
  uncast,
} from '../../languages/typescript/extract/syntax.js';
import { usesOf, variableOf } from './variables.js';

export interface Entry {
  key: string;
  value: Ts.Node;
  at: Ts.Node;
}

export interface Contents {
  entries: Entry[];
  /** The strings that it is, or is a list of. */
  texts: string[];
  /** It may hold more than these. */
  isOpen: boolean;
}

interface Gathering extends Contents {
  file: FileContext;
  seen: Set<Ts.Node>;
}

const MAX_NODES = 200;

const isPrimitive = (node: Ts.Node): boolean =>
  ts.isLiteralExpression(node) ||
  node.kind === Kind.TrueKeyword ||
  node.kind === Kind.FalseKeyword ||
  node.kind === Kind.NullKeyword ||
  (ts.isIdentifier(node) && node.text === 'undefined');

function gatherObject(found: Gathering, { properties }: Ts.ObjectLiteralExpression): void {
  for (const at of properties) {
    const key = nameText(at.name);
    if (ts.isSpreadAssignment(at)) gather(found, at.expression);
    else if (key === undefined) found.isOpen = true;
    else found.entries.push({ key, value: ts.isPropertyAssignment(at) ? at.initializer : at.name, at });
  }
}

const isHolder = (node: Ts.Node): boolean =>
  (ts.isPropertyAccessExpression(node.parent) || ts.isElementAccessExpression(node.parent)) &&
  node.parent.expression === node;

/** `where.id = 1`, `where = {…}`, `filters.push({…})`, `where.AND.push({…})` */
function gatherChange(found: Gathering, use: Ts.Node): void {
  const path: (string | undefined)[] = [];
  let outer = use;
  for (; isHolder(outer); outer = outer.parent) path.push(memberAccess(outer.parent)?.name);
  const { parent } = outer;
  const assignment = assignmentIn(parent);
  const isPushed = ts.isCallExpression(parent) && parent.expression === outer && path.at(-1) === 'push';
  const values = assignment?.left === outer ? [assignment.right] : isPushed ? parent.arguments : [];
  const keys = isPushed ? path.slice(0, -1) : path;
  const [key] = keys;
  for (const value of values) {
    if (keys.length === 0) gather(found, value);
    else if (key !== undefined && keys.length === 1) found.entries.push({ key, value, at: outer });
    else found.isOpen = true;
  }
  if (ts.isCallExpression(parent) && /^(?:assign|merge|set)$/.test(memberAccess(parent.expression)?.name ?? ''))
    found.isOpen ||= parent.arguments[0] === outer;
}

function gatherVariable(found: Gathering, name: Ts.Node): void {
  const variable = variableOf(found.file, name);
  const isLoopVariable = variable && ts.isIterationStatement(variable.parent.parent, false);
  if (!variable || isLoopVariable) found.isOpen = true;
  else if (found.seen.size < found.seen.add(variable).size) {
    if (variable.initializer) gather(found, variable.initializer);
    for (const use of usesOf(found.file, variable)) gatherChange(found, use);
  }
}

/** `rows.map((row) => ({…}))` */
function gatherMapped(found: Gathering, { expression, arguments: [callback] }: Ts.CallExpression): void {
  const isMapped = /^(?:map|flatMap)$/.test(memberAccess(expression)?.name ?? '');
  if (!isMapped || !callback || !isFunctionValue(callback)) found.isOpen = true;
  else if (!ts.isBlock(callback.body)) gather(found, callback.body);
  else
    eachStatement(callback.body, (statement) => {
      if (ts.isReturnStatement(statement) && statement.expression) gather(found, statement.expression);
    });
}

function gather(found: Gathering, written: Ts.Node): void {
  const node = uncast(written);
  const within = (...parts: readonly Ts.Node[]): void => {
    for (const part of parts) gather(found, part);
  };
  if (ts.isStringLiteralLike(node)) found.texts.push(node.text);
  else if (isPrimitive(node)) return;
  else if (found.seen.add(node).size > MAX_NODES) found.isOpen = true;
  else if (ts.isObjectLiteralExpression(node)) gatherObject(found, node);
  else if (ts.isArrayLiteralExpression(node)) within(...node.elements);
  else if (ts.isSpreadElement(node)) within(node.expression);
  else if (ts.isConditionalExpression(node)) within(node.whenTrue, node.whenFalse);
  else if (ts.isCallExpression(node)) gatherMapped(found, node);
  else if (!ts.isBinaryExpression(node)) gatherVariable(found, node);
  else if (node.operatorToken.kind === Kind.AmpersandAmpersandToken) within(node.right);
  else if ([Kind.BarBarToken, Kind.QuestionQuestionToken].includes(node.operatorToken.kind))
    within(node.left, node.right);
  else found.isOpen = true;
}

/** Goes through lists, choices, spreads and the file's variables. */
export function contentsOf(file: FileContext, ...nodes: (Ts.Node | undefined)[]): Contents {
  const found: Gathering = { file, seen: new Set(), entries: [], texts: [], isOpen: false };
  for (const node of nodes) if (node) gather(found, node);
  return found;
}

export const keysIn = ({ entries }: Contents): string[] => entries.map(({ key }) => key);

export const valueAt = ({ entries }: Contents, wanted: string): Ts.Node | undefined =>
  entries.find(({ key }) => key === wanted)?.value;

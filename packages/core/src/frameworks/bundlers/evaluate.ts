// Works out a config's expressions from their syntax. Nothing is run: what cannot be read becomes a hole.
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { findDeclaration } from '../../languages/typescript/extract/scopes.js';
import {
  dottedName,
  eachStatement,
  literalText,
  memberAccess,
  nameText,
  uncast,
} from '../../languages/typescript/extract/syntax.js';
import { COMPUTED, ROOT } from '../../languages/typescript/resolve/alias-rules.js';
import { parseRegExp } from '../../support/reg-exp.js';
import { callMethod, callValue, foreign } from './library.js';
import { type Tool, toolOf } from './tools.js';
import {
  combine,
  type Entry,
  entriesOf,
  isKind,
  itemsOf,
  joinPaths,
  listOf,
  type Options,
  objectOf,
  propertyOf,
  textsOf,
  UNKNOWN,
  type Value,
} from './values.js';

export interface Reader {
  file: FileContext;
  tool: Pick<Tool, 'settings'>;
  /** What to make of a call of a function that is not known. */
  unknownCall?(callee: Value, args: Options[]): Options;
  /** What the code adds to a variable after declaring it, as by `alias.x = …`. */
  laterValues(reader: Reader, declaration: Ts.Node): Options;
  /** The arguments of the helper functions that are being read. */
  bound: ReadonlyMap<Ts.Node, Options>;
  /** The variables that are being read, one of which may be defined by itself. */
  entered: readonly Ts.Node[];
  /** Shared by all copies, so that no config can take long. */
  budget: { steps: number };
}

const MAX_DEPTH = 40;
const MAX_SIZE = 5000;

const selfOf = ({ file }: Reader): string => `${ROOT}/${file.path}`;

/** `...config.resolve.alias` hands on what the tool or another config has set, which is read where it is set. */
function isInherited({ tool }: Reader, holder: Value, name: string): boolean {
  const kind = Object.entries(tool.settings).find(([key]) => key.split('.').at(-1) === name)?.[1];
  if (!kind || kind === 'root') return false;
  if (!isKind(holder, 'foreign')) return holder === COMPUTED;
  return /\.resolve$/.test(holder.name) || toolOf(`${holder.name}.js`) !== undefined;
}

function memberOf(reader: Reader, holder: Value, name: string): Options {
  if (isInherited(reader, holder, name)) return [];
  if (isKind(holder, 'foreign')) return [foreign(`${holder.name}.${name}`)];
  if (isKind(holder, 'object')) return propertyOf(holder, name);
  if (isKind(holder, 'list')) return holder.items[Number(name)] ?? UNKNOWN;
  return typeof holder === 'string' && (name === 'pathname' || name === 'href') ? [holder] : UNKNOWN;
}

function functionOf(reader: Reader, node: Ts.FunctionLikeDeclaration): Value {
  const call = (args: Options[]): Options => {
    const bound = new Map(reader.bound);
    const inner = { ...reader, bound };
    for (const [at, parameter] of node.parameters.entries()) {
      const { dotDotDotToken, initializer } = parameter;
      bound.set(parameter, dotDotDotToken ? [listOf(args.slice(at))] : (args[at] ?? evaluate(inner, initializer)));
    }
    if (!node.body || !ts.isBlock(node.body)) return evaluate(inner, node.body);
    const results: Options = [];
    eachStatement(node.body, (statement) => {
      if (ts.isReturnStatement(statement)) results.push(...evaluate(inner, statement.expression));
    });
    return results;
  };
  return { kind: 'function', call };
}

function importedValue(declaration: Ts.Node): Options {
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  const module = literalText(statement?.moduleSpecifier);
  if (module === undefined) return UNKNOWN;
  const member = ts.isImportSpecifier(declaration) ? `.${(declaration.propertyName ?? declaration.name).text}` : '';
  return [foreign(module + member)];
}

function declaredValue(outer: Reader, node: Ts.Node): Options {
  if (outer.entered.length > MAX_DEPTH) return UNKNOWN;
  const reader = { ...outer, entered: [...outer.entered, node] };
  if (ts.isParameter(node)) return reader.bound.get(node) ?? UNKNOWN;
  if (ts.isFunctionDeclaration(node)) return [functionOf(reader, node)];
  if (ts.isBindingElement(node)) {
    const { parent: pattern, propertyName, name, dotDotDotToken } = node;
    const key = ts.isArrayBindingPattern(pattern)
      ? String(pattern.elements.indexOf(node))
      : nameText(propertyName ?? name);
    if (key === undefined || dotDotDotToken) return UNKNOWN;
    return declaredValue(reader, pattern.parent).flatMap((holder) => memberOf(reader, holder, key));
  }
  if (!ts.isVariableDeclaration(node)) return importedValue(node);
  // In `alias = { ...alias, x }` the earlier value is already among the options.
  if (outer.entered.includes(node)) return [];
  const isLoopVariable = !ts.isVariableStatement(node.parent.parent);
  return isLoopVariable ? UNKNOWN : [...evaluate(reader, node.initializer), ...reader.laterValues(reader, node)];
}

/** A collection with all of its parts. If some are conditional, also the one without them, where later entries count. */
function gather<Part>(groups: Part[][][], make: (parts: Part[]) => Value): Options {
  const all = groups.flat(2);
  const certain = groups.filter((options) => options.length === 1).flat(2);
  if (all.length > MAX_SIZE) return UNKNOWN;
  return certain.length === all.length ? [make(all)] : [make(all), make(certain)];
}

function entriesOfProperty(reader: Reader, property: Ts.ObjectLiteralElementLike): Entry[][] {
  if (ts.isSpreadAssignment(property)) return evaluate(reader, property.expression).map(entriesOf);
  const { name } = property;
  const keys = ts.isComputedPropertyName(name) ? textsOf(evaluate(reader, name.expression)) : [name.text];
  const value = evaluate(
    reader,
    ts.isPropertyAssignment(property)
      ? property.initializer
      : ts.isShorthandPropertyAssignment(property)
        ? name
        : property,
  );
  return keys.map((key) => [[key, value]]);
}

function itemsOfElement(reader: Reader, element: Ts.Node): Options[][] {
  return ts.isSpreadElement(element)
    ? evaluate(reader, element.expression).map(itemsOf)
    : [[evaluate(reader, element)]];
}

export function argumentsOf(reader: Reader, { arguments: args }: Ts.CallExpression | Ts.NewExpression): Options[] {
  return [...(args ?? [])].flatMap((argument) => itemsOfElement(reader, argument).flat());
}

function evaluateCall(reader: Reader, node: Ts.CallExpression | Ts.NewExpression): Options {
  const args = argumentsOf(reader, node);
  const self = selfOf(reader);
  const call = (callees: Options): Options =>
    callees.flatMap((callee) => {
      const result = callValue(callee, args, self);
      return result === UNKNOWN ? (reader.unknownCall?.(callee, args) ?? result) : result;
    });
  const access = memberAccess(node.expression);
  if (!access) return call(evaluate(reader, node.expression));
  return evaluate(reader, access.receiver).flatMap(
    (holder) => callMethod(holder, access.name, args, self) ?? call(memberOf(reader, holder, access.name)),
  );
}

function evaluateBinary(reader: Reader, { left, operatorToken: { kind }, right }: Ts.BinaryExpression): Options {
  if (kind === Kind.PlusToken) return combine([evaluate(reader, left), evaluate(reader, right)], (a, b) => a + b);
  if (kind === Kind.AmpersandAmpersandToken) return [undefined, ...evaluate(reader, right)];
  const isEither = kind === Kind.BarBarToken || kind === Kind.QuestionQuestionToken;
  return isEither ? [...evaluate(reader, left), ...evaluate(reader, right)] : UNKNOWN;
}

function evaluateName(reader: Reader, node: Ts.Node): Options {
  const declaration = ts.isIdentifier(node) ? findDeclaration(reader.file, node.text, node, 'value') : undefined;
  if (declaration) return declaredValue(reader, declaration);
  const name = dottedName(node) ?? '';
  if (/^(__filename|import\.meta\.(url|filename))$/.test(name)) return [selfOf(reader)];
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(name)) return [joinPaths(selfOf(reader), '..')];
  if (ts.isIdentifier(node) || ts.isMetaProperty(node)) return name === 'undefined' ? [undefined] : [foreign(name)];
  if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return UNKNOWN;
  const keys = ts.isPropertyAccessExpression(node)
    ? [node.name.text]
    : textsOf(evaluate(reader, node.argumentExpression));
  if (keys.some((key) => key.includes(COMPUTED))) return UNKNOWN;
  return evaluate(reader, node.expression).flatMap((holder) => keys.flatMap((key) => memberOf(reader, holder, key)));
}

function evaluateNode(reader: Reader, node: Ts.Node): Options {
  if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) return [node.text];
  if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword) return [node.kind === Kind.TrueKeyword];
  if (node.kind === Kind.NullKeyword) return [undefined];
  if (ts.isRegularExpressionLiteral(node)) return [parseRegExp(node.text) ?? COMPUTED];
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.flatMap((span) => [evaluate(reader, span.expression), [span.literal.text]]);
    return combine([[node.head.text], ...spans], (...texts) => texts.join(''));
  }
  if (ts.isObjectLiteralExpression(node))
    return gather(
      node.properties.map((property) => entriesOfProperty(reader, property)),
      objectOf,
    );
  if (ts.isArrayLiteralExpression(node))
    return gather(
      node.elements.map((element) => itemsOfElement(reader, element)),
      listOf,
    );
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isMethodDeclaration(node))
    return [functionOf(reader, node)];
  if (ts.isConditionalExpression(node))
    return [...evaluate(reader, node.whenTrue), ...evaluate(reader, node.whenFalse)];
  if (ts.isBinaryExpression(node)) return evaluateBinary(reader, node);
  return ts.isCallExpression(node) || ts.isNewExpression(node)
    ? evaluateCall(reader, node)
    : evaluateName(reader, node);
}

export function evaluate(reader: Reader, node: Ts.Node | undefined): Options {
  if (!node) return [];
  if (reader.budget.steps-- <= 0) return UNKNOWN;
  const options = evaluateNode(reader, uncast(node));
  const isTooLarge =
    options.length > MAX_SIZE || options.some((one) => typeof one === 'string' && one.length > MAX_SIZE);
  return isTooLarge ? UNKNOWN : options;
}

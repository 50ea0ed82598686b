// What the generic types and methods of .NET's own library do with the project's values.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { UNDERLYING_LIST } from '../../model/members.js';
import { positionKey } from '../expr-maker.js';
import type { SourceFile } from '../tree-sitter/file.js';
import { firstOf, objectOf } from '../tree-sitter/walk.js';

export const PRIMITIVE = /^(String|Boolean|Char|S?Byte|U?Int(16|32|64)|Single|Double|Decimal)$/;

const COLLECTION =
  /^(I?(ReadOnly|Immutable|Sorted|Concurrent|Observable|Blocking|Linked|Frozen|Ordered|Async)?(List|(Hash)?Set|Collection|Enumerable|Queryable|Queue|Stack|Bag|Array|Span))$/;
const DICTIONARY = /^I?(ReadOnly|Immutable|Sorted|Concurrent|Frozen|Ordered)?Dictionary$/;

const pairOf = (file: SourceFile, key: Expr, value: Expr): Expr =>
  objectOf(file, [
    ['Key', key],
    ['Value', value],
    [positionKey(0), key],
    [positionKey(1), value],
  ]);

function dictionaryOf(file: SourceFile, key: Expr, value: Expr): Expr {
  const { make } = file;
  const givesValue = make('function', value, UNKNOWN, value);
  const own = objectOf(file, [
    [UNDERLYING_LIST, pairOf(file, key, value)],
    ['Keys', make('list', key)],
    ['Values', make('list', value)],
    ...['Add', 'TryGetValue', 'TryRemove', 'GetOrAdd', 'GetValueOrDefault'].map((name) => [name, givesValue] as const),
  ]);
  return make('list', value, 'with', own);
}

export const groupOf = (file: SourceFile, key: Expr, element: Expr): Expr =>
  file.make('list', element, 'with', objectOf(file, [['Key', key]]));

/** A value of a generic type, if it is one of these. A task stands for its result. */
export function standardValue(file: SourceFile, name: string, args: readonly Expr[]): Expr | undefined {
  const { make } = file;
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (COLLECTION.test(name)) return make('list', first);
  if (DICTIONARY.test(name)) return dictionaryOf(file, first, second);
  if (/^((Value)?Task|Nullable|Expression)$/.test(name)) return first;
  if (name === 'KeyValuePair') return pairOf(file, first, second);
  if (name === 'IGrouping') return groupOf(file, first, second);
  if (name === 'ILookup') return make('list', groupOf(file, first, second));
  if (name === 'Func') return make('function', args.at(-1) ?? UNKNOWN, ...args.slice(0, -1));
  if (name === 'Action' || name === 'Predicate') return make('function', BUILTIN, ...args);
  if (name === 'EventHandler') return make('function', BUILTIN, UNKNOWN, first);
  return /^(Value)?Tuple$/.test(name)
    ? objectOf(
        file,
        args.map((value, at) => [`Item${at + 1}`, value]),
      )
    : undefined;
}

/** The methods whose lambdas are given the receiver's elements. */
const PASSES_ELEMENTS =
  /^(Where|Select(Many)?|ForEach|Any|All|(Long)?Count|Sum|Average|(Min|Max)(By)?|(First|Last|Single)(OrDefault)?|(Order|Then)By(Descending)?|(Group|Distinct|Except|Intersect|Union|Count)By|(Skip|Take)While|To(Dictionary|Lookup)|Find(All|Index|Last|LastIndex)?|Exists|RemoveAll|RemoveWhere|TrueForAll|ConvertAll|Include)(Async)?$/;

/** They give back what they are called on, where a task or a nullable stands for its value. */
export const KEEPS_VALUE = /^(ConfigureAwait|GetAwaiter|AsTask|WaitAsync)$/;

const GIVES_TEXT =
  /^(ToString|To(Lower|Upper)(Invariant)?|Trim(Start|End)?|Substring|Replace|Pad(Left|Right)|Normalize|(Long)?Count|Sum|Any|Contains)$/;
const GIVES_TYPE_ARGUMENT =
  /^(Get(Required)?(Keyed)?Service|Resolve|Deserialize\w*|(Read|Get)FromJsonAsync|ToObject|Get(Value|CustomAttribute)?|CreateInstance)$/;

export interface StandardCall {
  name: string;
  holder: Expr;
  /** What each argument is. For a lambda, what it returns. */
  args: readonly Expr[];
  types: readonly Expr[];
}

const TAKES_ELEMENT = /^(Add|Insert|Enqueue|Push|Append|Prepend)$/;

/** What the lambda at a position is given, or what `new()` makes there, if the method is not the project's. */
export function elementsPassed({ make }: SourceFile, { name, holder, args }: StandardCall, position: number): Expr[] {
  const elementOf = (list: Expr = UNKNOWN): Expr => make('element', list, 'iterated');
  if (name === 'Sort') return [elementOf(holder), elementOf(holder)];
  if (name === 'Aggregate') return [UNKNOWN, elementOf(holder)];
  if (name === 'Zip' || (name === 'Join' && position === 3)) return [elementOf(holder), elementOf(args[0])];
  if (name === 'Join' || name === 'GroupJoin')
    return [elementOf(position === 2 ? args[0] : holder), args[0] ?? UNKNOWN];
  // These take the collection as their first argument.
  if (position > 0 && /^(ForEach(Async)?|Find(All|Index)?|Exists|ConvertAll)$/.test(name)) return [elementOf(args[0])];
  if (name === 'GroupBy' && position > 1) return [];
  return PASSES_ELEMENTS.test(name) || TAKES_ELEMENT.test(name) ? [elementOf(holder)] : [];
}

/** What a call gives if its method is not the project's. */
export function standardResult(
  file: SourceFile,
  { name, holder, args, types: [type] }: StandardCall,
): Expr | undefined {
  const { make } = file;
  const [first = UNKNOWN, second] = args;
  const element = (): Expr => make('element', holder, 'iterated');
  if (name === 'Split') return make('list', BUILTIN);
  if (GIVES_TEXT.test(name)) return BUILTIN;
  if (type && /^(OfType|Cast|Empty|GetServices|GetCustomAttributes|Query(Async)?)$/.test(name))
    return make('list', type);
  if (type && GIVES_TYPE_ARGUMENT.test(name)) return type;
  if (name === 'Select' || name === 'ConvertAll') return make('list', first);
  if (/^(Join|GroupJoin|Zip)$/.test(name) && args.length === (name === 'Zip' ? 2 : 4))
    return make('list', args.at(-1) ?? UNKNOWN);
  if (name === 'SelectMany') return make('list', second ?? make('element', first, 'iterated'));
  if (name === 'GroupBy' || name === 'ToLookup') return make('list', groupOf(file, first, second ?? element()));
  if (/^ToDictionary(Async)?$/.test(name)) return dictionaryOf(file, first, second ?? element());
  if (/^(Min|Max)$/.test(name)) return args[0] ?? element();
  if (/^(FromResult|Run)$/.test(name)) return args[0];
  if (holder === BUILTIN) return type ? undefined : BUILTIN;
  return /^(GetResult|GetValueOrDefault)$/.test(name) && args.length === 0 ? holder : undefined;
}

/** The first of these that is the project's. Unlike `firstOf`, it leaves out those that say nothing. */
export const firstKnown = (file: SourceFile, options: readonly (Expr | undefined)[]): Expr =>
  firstOf(
    file,
    [...new Set(options)].filter((one): one is Expr => one !== undefined && one !== UNKNOWN),
  );

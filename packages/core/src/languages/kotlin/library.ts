// What the standard library's functions give to their lambdas, and what they give back.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { firstDefined } from '../../support/collections.js';
import { eitherOf, memberExpr, positionKey } from '../expr-maker.js';
import type { KotlinFile } from './names.js';
import { mapOf, recordOf, standardType } from './types.js';

export interface LibraryCall {
  name: string;
  /** What stands before the dot, or else `this`. */
  subject: Expr;
  isQualified: boolean;
  args: readonly Expr[];
  types: readonly Expr[];
}

/** What a lambda is given. Without `receiver` it has none, and without `parameters` not even `it`. */
export interface LambdaInput {
  receiver?: Expr;
  parameters?: readonly Expr[];
}

const TAKES_SUBJECT = /^(let|also|takeIf|takeUnless|use)$/;
const RUNS_ON_SUBJECT = /^(apply|run|runCatching)$/;
const TAKES_NOTHING = /^(lazy|synchronized|require(NotNull)?|check(NotNull)?|withLock|getOrPut|ifEmpty|ifBlank)$/;
const TAKES_ELEMENT =
  /^(forEach|onEach|(flatM|m)ap(NotNull)?(To)?|(map|filter)(Keys|Values)|filter(Not)?|any|all|none|count|find(Last)?|(first|last|single)(OrNull)?|firstNotNullOf(OrNull)?|indexOf(First|Last)|(sort(ed)?|min|max|distinct|group(ing)?|associate)By\w*|(sum|min|max)Of\w*|associate(With)?|partition|(take|drop)(Last)?While|remove(If|All)|retainAll|joinToString|ifPresent|(any|all|none)Match|collect(Latest)?)$/;
const TAKES_ELEMENT_SECOND = /^(\w+Indexed(NotNull)?|fold|reduce)$/;

/** Undefined for any other function. `expected` gives what the project's own function of that name would pass. */
export function inputOf(
  { make }: KotlinFile,
  { name, subject, isQualified, args }: LibraryCall,
  expected: (position: number) => Expr,
): LambdaInput | undefined {
  if (TAKES_SUBJECT.test(name)) return { parameters: [subject] };
  if (RUNS_ON_SUBJECT.test(name) && args.length === 1) return isQualified ? { receiver: subject } : {};
  if (name === 'with' && !isQualified) return { receiver: args[0] };
  if (TAKES_NOTHING.test(name)) return {};
  const position = TAKES_ELEMENT.test(name) ? 0 : TAKES_ELEMENT_SECOND.test(name) ? 1 : undefined;
  if (position === undefined) return undefined;
  const element = make('first', make('element', subject, 'iterated'), expected(position));
  return { parameters: position === 0 ? [element, make('element', subject)] : [expected(0), element] };
}

const GIVES_SUBJECT = /^(also|apply|takeIf|takeUnless)$/;
const GIVES_LAMBDA_RESULT =
  /^(let|run|use|with|lazy|synchronized|withLock|withContext|coroutineScope|runBlocking|remember)$/;
const MAKES_LIST =
  /^(empty(List|Set|Array|Sequence)|(mutable|array|hash|linked|sorted)?([lL]ist|[sS]et|array|sequence)Of(NotNull)?|build(List|Set))$/;
const MAKES_MAP = /^(emptyMap|(mutable|hash|linked|sorted)?[mM]apOf|buildMap)$/;
/** By the common way to name them, these give a value of the type that they are given. */
const GIVES_TYPE_ARGUMENT =
  /^(mockk?|spyk?|get(Bean)?|inject|receive\w*|body\w*|read\w*|decode\w*|from\w+|assert(Throws|FailsWith|Is)|shouldThrow\w*|shouldBeInstanceOf|viewModels?)$/;

/** What a call gives for certain, since no project declares a function so. `given` is what its lambda gives. */
export function certainResult(file: KotlinFile, call: LibraryCall, given: Expr | undefined): Expr | undefined {
  const { name, subject, isQualified, args, types } = call;
  const { make } = file;
  if (given && GIVES_SUBJECT.test(name)) return subject;
  if (given && GIVES_LAMBDA_RESULT.test(name)) return given;
  if (isQualified) return undefined;
  if (/^(require|check)NotNull$/.test(name)) return args[0];
  if (name === 'error' || name === 'TODO') return BUILTIN;
  if (MAKES_LIST.test(name)) return make('list', types[0] ?? eitherOf(make, args.slice(0, 3)));
  const part = (at: number): Expr => types[at] ?? (args[0] ? memberExpr(make, args[0], positionKey(at)) : UNKNOWN);
  return MAKES_MAP.test(name) ? mapOf(file, part(0), part(1)) : standardType(file, name, types);
}

/** A user, for `User::class.java`. */
function typeOfClassLiteral([kind, type]: Expr): Expr | undefined {
  if (kind !== 'instance' || type[0] !== 'applied') return undefined;
  return type[1][0] === 'free' && /^K?Class$/.test(type[1][1]) ? type[2] : undefined;
}

/** What a call gives unless it is one of the project's own functions. */
export function likelyResult(file: KotlinFile, call: LibraryCall, given: Expr | undefined): Expr | undefined {
  const { name, subject, args, types } = call;
  const { make } = file;
  const element = (): Expr => make('element', subject, 'iterated');
  const asked = types[0] ?? firstDefined(args, typeOfClassLiteral);
  if (asked && GIVES_TYPE_ARGUMENT.test(name)) return asked;
  if (types[0] && name === 'filterIsInstance') return make('list', types[0]);
  if (name === 'to' && args[0]) return recordOf(file, ['first', 'second'], [subject, args[0]]);
  if (/^(get|getValue|getOr(Put|Default|Else|Null|Throw)|remove|computeIfAbsent)$/.test(name))
    return make('element', subject);
  if (name === 'flatten') return element();
  if (name === 'withIndex') return make('list', recordOf(file, ['index', 'value'], [BUILTIN, element()]));
  if (!given) return undefined;
  if (/^(map(Indexed)?(NotNull)?|runCatching|async)$/.test(name)) return make('list', given);
  if (name === 'flatMap' || name.startsWith('firstNotNullOf')) return given;
  if (name === 'associateBy') return mapOf(file, UNKNOWN, element());
  if (name === 'groupBy') return mapOf(file, UNKNOWN, subject);
  return name === 'associateWith' || name === 'mapValues' ? mapOf(file, UNKNOWN, given) : undefined;
}

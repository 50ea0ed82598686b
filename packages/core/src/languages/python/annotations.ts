// Annotations are read as text, since any part of one may stand in quotes.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { eitherOf } from '../expr-maker.js';
import type { SourceFile } from '../tree-sitter/file.js';
import { tupleOf } from '../tree-sitter/walk.js';

export interface Names {
  self: Expr;
  valueFor(name: string): Expr;
}

/** `a.B[C, D | E]` is a path with two arguments, the second of which has two options. */
interface Term {
  path: string[];
  args: Term[][];
}

const PLAIN = /^(None|str|int|float|bool|bytes|bytearray|complex|Literal|LiteralString|NoReturn|Never)$/;
const OPAQUE = /^(Any|object|)$/;
const WRAPPER = /^(Optional|Annotated|Final|ClassVar|Required|NotRequired|Awaitable|Mapped|InitVar)$/;
const COLLECTION =
  /^([lL]ist|[sS]et|[fF]rozen[sS]et|[dD]eque|(Mutable)?Sequence|Collection|(Async)?(Iterable|Iterator|Generator))$/;
const MAPPING = /^([dD]ict|[dD]efault[dD]ict|OrderedDict|(Mutable)?Mapping)$/;

function parseAnnotation(text: string): Term[] {
  const tokens = text.replace(/#.*/g, '').match(/[\p{L}\p{N}_.]+|[[\],|]/gu) ?? [];
  let at = 0;
  const term = (): Term => {
    const path = /^[[\],|]/.test(tokens[at] ?? ']') ? [''] : (tokens[at++] as string).split('.');
    const args: Term[][] = [];
    if (tokens[at] === '[') {
      while (at < tokens.length && tokens[at] !== ']') {
        at++;
        args.push(options());
        while (/^[^[\],]/.test(tokens[at] ?? ']')) at++;
      }
      at++;
    }
    return { path, args };
  };
  const options = (): Term[] => {
    const terms = [term()];
    while (tokens[at] === '|' && ++at) terms.push(term());
    return terms;
  };
  return options();
}

export function pathValue({ make }: SourceFile, root: Expr, members: readonly string[]): Expr {
  return members.reduce((holder, name) => make('member', holder, name), root);
}

export function annotatedValue(file: SourceFile, names: Names, text: string): Expr {
  const { make } = file;
  const anyOf = (terms: Term[] = []): Expr => eitherOf(make, terms.filter(({ path }) => path[0] !== 'None').map(one));
  const classOf = ({ path: [first = '', ...rest] }: Term): Expr => pathValue(file, names.valueFor(first), rest);
  const one = (term: Term): Expr => {
    const { path, args } = term;
    const name = path.at(-1) ?? '';
    // The project may have a `Collection` or a `Mapping` of its own.
    const orElse = (value: Expr): Expr =>
      args.length > 0 || !/^[A-Z]/.test(name) ? value : make('instance', make('first', classOf(term), UNKNOWN));
    if (PLAIN.test(name)) return BUILTIN;
    if (name === 'Self') return names.self;
    if (OPAQUE.test(name)) return UNKNOWN;
    if (WRAPPER.test(name)) return orElse(anyOf(args[0]));
    if (name === 'Union') return anyOf(args.flat());
    if (COLLECTION.test(name)) return orElse(make('list', anyOf(args[0])));
    if (MAPPING.test(name)) return orElse(make('list', anyOf(args[1]), 'keyed'));
    if (name === 'Callable') return make('function', anyOf(args[1]));
    if (name === 'Coroutine') return anyOf(args[2]);
    if (/^[tT]ype$/.test(name)) return orElse(eitherOf(make, (args[0] ?? []).map(classOf)));
    if (/^[tT]uple$/.test(name)) {
      return args.length < 2 || args[1]?.[0]?.path[0] === ''
        ? make('list', anyOf(args[0]))
        : tupleOf(
            file,
            args.map((arg) => anyOf(arg)),
          );
    }
    return make('instance', classOf(term));
  };
  return anyOf(parseAnnotation(text));
}

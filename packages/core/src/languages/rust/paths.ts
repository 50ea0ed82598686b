// What a path such as `crate::a::B` means in a Rust file.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import { keyText } from '../../model/members.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import type { ScopedWalk } from '../tree-sitter/scope.js';
import { type Chain, firstOf, memberOf, named, unwritten } from '../tree-sitter/walk.js';

export interface RustFile extends ScopedWalk {
  /** The inline modules around the code, by their symbols' names, outermost first. */
  modules: readonly string[];
  /** What `use …::*` has opened here, the nearest first. */
  globs: readonly Expr[];
  /** The imported names that some code has used. */
  used: Set<Expr>;
  /** `macro_rules!` reach all the code below them, across modules. */
  macros: Map<string, Expr>;
}

const PLAIN = /^(bool|char|str|String|[iu](\d+|size)|f\d+|Some|None|Ok|Err)$/;
const STANDARD_CRATE = /^(std|core|alloc)$/;

export const isCapitalised = (name: string): boolean => /^_*\p{Lu}/u.test(name);

/** The key of a name that a path goes on from. In lower case it is a module, which may share its name with a function. */
export const moduleKey = (name: string): MemberKey => (isCapitalised(name) ? { name } : { name, namespace: 'module' });

export const fieldKey = (name: string): MemberKey =>
  /^\d/.test(name) ? positionKey(name) : { name, namespace: 'field' };

/** The names along a path, without generic arguments. `<T as Trait>::f` goes by the trait. */
export function segmentsOf(node: Node | undefined): string[] {
  if (!node) return [];
  if (node.type.startsWith('scoped_')) return [...segmentsOf(node.get('path')), ...segmentsOf(node.get('name'))];
  if (node.children.length === 0) return [node.text];
  return segmentsOf(
    node.get('alias') ?? node.get('function') ?? node.get('trait') ?? node.get('type') ?? node.children[0],
  );
}

/** The module that lies `levels` above the code's own. */
function moduleAbove({ modules, make }: RustFile, levels: number): Expr {
  const inline = modules[modules.length - 1 - levels];
  if (inline) return make('symbol', inline);
  return make(
    'module',
    levels === modules.length
      ? 'self'
      : Array(levels - modules.length)
          .fill('super')
          .join('::'),
  );
}

export function lookUp(file: RustFile, name: string, leadsOn = false): Chain {
  const { make } = file;
  const key = leadsOn ? moduleKey(name) : { name };
  const bound = file.scope.find(keyText(key));
  if (bound) {
    file.used.add(bound.value);
    return bound;
  }
  if (PLAIN.test(name)) return unwritten(BUILTIN);
  if (STANDARD_CRATE.test(name)) return named(make('module', name));
  const outside = key.namespace ? make('module', name) : UNKNOWN;
  const prelude = /^(Vec|Box|Option|Result|Default|From|Into|Iterator|Clone|Send|Sync|Sized|drop)$/.test(name);
  return named(firstOf(file, [...file.globs.map((glob) => memberExpr(make, glob, key)), prelude ? BUILTIN : outside]));
}

/** `leadsOn` where the last name is itself a module, as before `::*`. */
export function pathChain(file: RustFile, segments: readonly string[], leadsOn = false): Chain {
  const [first = ''] = segments;
  const isModuleAt = (at: number): boolean => leadsOn || at < segments.length - 1;
  let at = 1;
  let chain: Chain;
  if (first === 'crate' || first === '$crate') chain = unwritten(file.make('module', 'crate'));
  else if (first === 'super' || (first === 'self' && isModuleAt(0))) {
    while (segments[at] === 'super') at++;
    chain = unwritten(moduleAbove(file, first === 'self' ? at - 1 : at));
  } else chain = lookUp(file, first, isModuleAt(0));
  for (; at < segments.length; at++) {
    const name = segments[at] as string;
    chain = memberOf(file, chain, isModuleAt(at) ? moduleKey(name) : name);
  }
  return chain;
}

/** A path as the resolver reads it: from the file, whatever inline module it stands in. */
export function specifierOf(path: Expr): string | undefined {
  if (path[0] === 'first') return specifierOf(path.at(-1) as Expr);
  if (path[0] !== 'member') return path[0] === 'module' ? path[1] : undefined;
  const holder = specifierOf(path[1]);
  return holder && `${holder}::${path[2]}`;
}

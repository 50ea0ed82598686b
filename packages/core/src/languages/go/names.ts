// What a name means in a Go file: a local, an import, or something of its package.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { descend, type Node } from '../tree-sitter/node.js';
import type { ScopedWalk } from '../tree-sitter/scope.js';
import { addImport, type Chain, firstOf, memberOf, named, unwritten } from '../tree-sitter/walk.js';

export interface GoFile extends ScopedWalk {
  /** Imports whose package is not named as its path suggests, so that only the package can tell its name. */
  unnamed: Expr[];
}
const PLAIN = /^(bool|byte|rune|string|uintptr|(u?int|float|complex)\d*)$/;
/** A package may declare these for itself. */
const PREDECLARED = /^(append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print|println|recover)$/;

export function lookUp(file: GoFile, name: string): Chain {
  const bound = file.scope.find(name);
  if (bound) return bound;
  if (PLAIN.test(name)) return unwritten(BUILTIN);
  if (/^(_|any|error|comparable)$/.test(name)) return unwritten(UNKNOWN);
  const free = file.make('free', name);
  return named(PREDECLARED.test(name) ? file.make('first', free, BUILTIN) : free);
}

export function select(file: GoFile, holder: Chain, name: string): Chain {
  const member = memberOf(file, holder, name);
  if (holder.value[0] !== 'free') return member;
  const others = file.unnamed.map((module) => file.make('member', module, name));
  return {
    ...member,
    value: firstOf(file, others.length > 0 ? [member.value, ...others, member.value] : [member.value]),
  };
}

/** `yaml` for `gopkg.in/yaml.v3`, `redis` for `github.com/redis/go-redis/v9`. */
function usualName(path: string): string {
  return path
    .replace(/[/.]v\d+$/, '')
    .replace(/.*\/(go-)?|[.-]go$/g, '')
    .replaceAll('-', '');
}

export function readImports(file: GoFile): void {
  const { root, facts, make } = file;
  const readImport = (spec: Node): void => {
    const path = spec.get('path')?.text.slice(1, -1) ?? '';
    const alias = spec.get('name')?.text;
    addImport(file, path, alias === '_' ? 'bare' : 'static', spec);
    const names = alias ? [alias] : [usualName(path), ...(/\/(v\d+)$/.exec(path)?.slice(1) ?? [])];
    const name = names.find((candidate) => alias || qualifiers.has(candidate));
    if (alias === '_') file.load.token(path);
    else if (alias === '.') facts.openScopes.push(path);
    else if (name) file.scope.bind(name, named(make('module', path)));
    else file.unnamed.push(make('module', path));
  };
  const qualifiers = new Set<string | undefined>();
  descend(root, (node) => {
    if (node.type === 'selector_expression' || node.type === 'qualified_type') qualifiers.add(node.children[0]?.text);
  });
  for (const declaration of root.children.filter(({ type }) => type === 'import_declaration')) {
    for (const spec of (declaration.ofType('import_spec_list') ?? declaration).children) readImport(spec);
  }
}

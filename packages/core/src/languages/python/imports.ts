import { nameOf } from '../../files/paths.js';
import type { Expr } from '../../model/expr.js';
import type { SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';

export interface PythonImport {
  node: Node;
  /** The name that it binds, or `*`. */
  local: string;
  /** `a.b`, or `a.b:c` for `from a.b import c`, where `c` may be a module too. */
  specifier: string;
  value: Expr;
  /** The dotted name of what is bound, as far as the statement tells. */
  dotted: string;
}

const compact = (node: Node | undefined): string => node?.text.replace(/[\s\\]/g, '') ?? '';

export const isPackageFile = (path: string): boolean => nameOf(path).startsWith('__init__.');

export function importsOf({ make }: SourceFile, statement: Node): PythonImport[] {
  const source = compact(statement.get('module_name'));
  if (statement.ofType('wildcard_import')) {
    return [{ node: statement, local: '*', specifier: source, value: make('module', source), dotted: source }];
  }
  return statement.all('name').map((node): PythonImport => {
    const name = compact(node.get('name') ?? node);
    const alias = node.get('alias')?.text;
    if (source) {
      const value = make('member', make('module', source), name);
      return { node, local: alias ?? name, specifier: `${source}:${name}`, value, dotted: `${source}.${name}` };
    }
    const dotted = alias ? name : (name.split('.')[0] as string);
    return { node, local: alias ?? dotted, specifier: name, value: make('module', dotted), dotted };
  });
}

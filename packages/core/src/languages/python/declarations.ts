// Functions, classes, methods and a module's variables become symbols.
import type { SymbolFact } from '../../model/facts.js';
import { declare } from '../tree-sitter/file.js';
import { descend, type Node } from '../tree-sitter/node.js';
import type { PythonFile } from './scopes.js';
import { decoratorNames, isMainGuard, namesIn } from './syntax.js';

export const HOLDS_STATEMENTS = /^(block|ERROR|(if|try|with|for|while)_statement|(elif|else|except|finally)_clause)$/;

/** A docstring is a comment, unless it holds examples that doctest runs. */
export function silenceDocstrings(root: Node): void {
  descend(root, (node) => {
    if (node.type !== 'expression_statement') return true;
    const [only, ...rest] = node.children;
    const isText = only?.type === 'string' && rest.length === 0 && !only.ofType('interpolation');
    if (isText && !only.text.includes('>>>')) node.silence();
    return false;
  });
}

function declareDefinition(file: PythonFile, whole: Node, container?: SymbolFact): void {
  const definition = whole.get('definition') ?? whole;
  const name = definition.get('name')?.text;
  if (!name) return;
  if (definition.type === 'class_definition') {
    const isProtocol = /\bProtocol\b/.test(definition.get('superclasses')?.text ?? '');
    const symbol = declare(file, whole, name, isProtocol ? 'interface' : 'class', container?.name);
    // Frameworks read inner classes such as `Meta` and `Config`.
    if (container) symbol.implicit = true;
    declareIn(file, definition.get('body'), symbol);
    return;
  }
  const symbol = declare(file, whole, name, container ? 'method' : 'function', container?.name);
  const isHook = decoratorNames(definition).some((decorator) =>
    file.hooks.some(({ hookDecorators }) => hookDecorators?.test(decorator)),
  );
  if (container && (isHook || /^__\w+__$/.test(name))) symbol.implicit = true;
}

export function assignedNames(statement: Node): string[] {
  const names: string[] = [];
  for (let at = statement.children[0]; at?.type.endsWith('assignment'); at = at.get('right'))
    names.push(...namesIn(at.get('left')).map(({ text }) => text));
  return names;
}

function declareVariables(file: PythonFile, statement: Node): void {
  for (const name of assignedNames(statement)) if (name !== '__all__') declare(file, statement, name, 'variable');
}

export function declareIn(file: PythonFile, block: Node | undefined, container?: SymbolFact): void {
  for (const node of block?.children ?? []) {
    if (node.type.endsWith('_definition')) declareDefinition(file, node, container);
    // It runs only when the file is the program, so it is no part of what an import runs.
    else if (isMainGuard(node) && !container) declare(file, node, '__main__', 'function');
    else if (HOLDS_STATEMENTS.test(node.type)) declareIn(file, node, container);
    else if (node.type === 'expression_statement' && !container) declareVariables(file, node);
    else if (node.type === 'type_alias_statement' && !container) {
      declare(file, node, node.get('left')?.text.split('[')[0] ?? '', 'type');
    }
  }
}

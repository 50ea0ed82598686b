// Code that is named in strings: `import_module('a.b')`, `patch('a.b.c')`, a setting such as 'app.views.Index'.
import { BUILTIN, UNKNOWN } from '../../model/expr.js';
import type { Node } from '../tree-sitter/node.js';
import { addImport, named, refer } from '../tree-sitter/walk.js';
import { pathValue } from './annotations.js';
import { isTestFile } from './layout.js';
import type { PythonFile } from './scopes.js';
import { argumentsOf, plainString } from './syntax.js';

const DOTTED = /^[a-z_]\w*(\.[A-Za-z_]\w*)*[.:][A-Za-z_]\w*$/;

/** Such a string may be chance, so what it names is only `possible`. */
export function noteDottedString(file: PythonFile, node: Node): void {
  const text = plainString(node) ?? '';
  if (!DOTTED.test(text)) return;
  const { make } = file;
  const parts = text.split(/[.:]/);
  const capital = parts.findIndex((part) => /^[A-Z]/.test(part));
  const cut = capital > 0 ? capital : parts.length - 1;
  const target = pathValue(file, make('module', parts.slice(0, cut).join('.')), parts.slice(cut, cut + 2));
  refer(file, 'references', named(make('either', make('first', target, BUILTIN), UNKNOWN)), node);
}

export function noteDynamicImport(file: PythonFile, call: Node): void {
  const [name] = argumentsOf(call);
  const literal = plainString(name);
  const folder = /^f?["']([\w.]*)\.(\{|%s|["'])/.exec(name?.text ?? '')?.[1];
  const from = file.eager ? undefined : file.from;
  if (literal) {
    addImport(file, literal, 'dynamic', call, from);
    refer(file, 'references', named(file.make('module', literal)), call);
  } else if (folder !== undefined) addImport(file, `${folder || '.'}:*`, 'mention', call, from);
  else {
    const scope = isTestFile(file.path) ? 'file' : 'unimported';
    file.facts.unknowns.push({
      code: 'computed_import',
      line: call.line,
      reason: 'imports a module whose name is computed',
      scope,
    });
  }
}

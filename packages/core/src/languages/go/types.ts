// Reads a type: records the names in it, and gives a value of it.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { asField } from '../tree-sitter/fields.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { type Chain, objectOf, refer, tupleOf, unwritten } from '../tree-sitter/walk.js';
import { type GoFile, lookUp, select } from './names.js';

/** The declaration that `T`, `*p.T` or `T[K]` names. */
export function typeName(file: GoFile, node: Node | undefined): Chain {
  if (node?.type === 'type_identifier' || node?.type === 'identifier') return lookUp(file, node.text);
  if (node?.type === 'qualified_type')
    return select(file, lookUp(file, node.get('package')?.text ?? ''), node.get('name')?.text ?? '');
  const isWrapper =
    node && /^(generic_type|pointer_type|parenthesized_type|type_elem|type_constraint)$/.test(node.type);
  return isWrapper ? typeName(file, node.children[0]) : unwritten(UNKNOWN);
}

export function bindTypeParameters(file: GoFile, list: Node | undefined): void {
  for (const declaration of list?.children ?? []) {
    const constraint = declaration.get('type');
    for (const { text } of declaration.all('name')) file.scope.bind(text, unwritten(typeName(file, constraint).value));
  }
  for (const declaration of list?.children ?? []) readType(file, declaration.get('type'));
}

/** Binds the parameters in the current scope, and gives a value for each. */
export function readParameters(file: GoFile, list: Node | undefined): Expr[] {
  const read = (list?.children ?? []).map((parameter) => {
    const type = readType(file, parameter.get('type'));
    const isVariadic = parameter.type === 'variadic_parameter_declaration';
    return { names: parameter.all('name'), value: isVariadic ? file.make('list', type, 'keyed') : type };
  });
  // Bound only now: in `func(url string, u url.URL)` the second `url` is still the package.
  return read.flatMap(({ names, value }) => {
    for (const { text } of names) file.scope.bind(text, unwritten(value));
    return names.length > 0 ? names.map(() => value) : [value];
  });
}

export function readSignature(file: GoFile, node: Node): Expr {
  const result = node.get('result');
  const outer = file.scope;
  const results =
    result?.type === 'parameter_list' ? inBlock(file, () => readParameters(file, result)) : [readType(file, result)];
  readParameters(file, node.get('parameters'));
  const names = result?.type === 'parameter_list' ? result.children.flatMap((parameter) => parameter.all('name')) : [];
  for (const [at, { text }] of names.entries()) outer.bind(text, unwritten(results[at] ?? UNKNOWN));
  return file.make('function', results.length === 1 ? (results[0] as Expr) : tupleOf(file, results));
}

/** The fields of a struct, and the types that it embeds, whose members are its own too. */
export function readStruct(file: GoFile, struct: Node): { fields: Expr; embedded: Expr[] } {
  const entries: [string, Expr][] = [];
  const embedded: Expr[] = [];
  for (const field of struct.children[0]?.children ?? []) {
    const type = field.get('type');
    const value = asField(file, field, () => readType(file, type));
    const names = field.all('name').map(({ text }) => text);
    if (names.length === 0) {
      const base = typeName(file, type);
      refer(file, 'extends', base, field);
      embedded.push(base.value);
      names.push(type?.text.replace(/\[.*|^.*?\./gs, '') ?? '');
    }
    for (const name of names) entries.push([name, value]);
  }
  return { fields: objectOf(file, entries), embedded };
}

export function readType(file: GoFile, node: Node | undefined): Expr {
  const { make } = file;
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'qualified_type': {
      const name = typeName(file, node);
      refer(file, 'references', name, node);
      return name.value === BUILTIN || name.value === UNKNOWN ? name.value : make('instance', name.value);
    }
    case 'function_type':
    case 'method_elem':
      return inBlock(file, () => readSignature(file, node));
    case 'struct_type': {
      const { fields, embedded } = readStruct(file, node);
      return embedded.length > 0 ? make('all', fields, ...embedded.map((type) => make('instance', type))) : fields;
    }
  }
  const parts = node.children.map((child) => readType(file, child));
  if (/^(generic|pointer|parenthesized)_type$/.test(node.type)) return parts[0] ?? UNKNOWN;
  if (node.type === 'channel_type') return make('list', parts.at(-1) ?? UNKNOWN);
  return /(slice|array|map)_type$/.test(node.type) ? make('list', parts.at(-1) ?? UNKNOWN, 'keyed') : UNKNOWN;
}

import { type Expr, UNKNOWN } from '../../model/expr.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import { referToKey } from '../tree-sitter/fields.js';
import type { Node } from '../tree-sitter/node.js';
import { refer, unwritten } from '../tree-sitter/walk.js';
import { fieldKey, isCapitalised, type RustFile } from './paths.js';
import { instanceOf, readPath } from './types.js';

function usePath(file: RustFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  const chain = readPath(file, node);
  refer(file, 'references', chain, node);
  return chain.value;
}

/** The parts of a pattern in order. After `..` their positions are not known. */
function bindPositions(file: RustFile, pattern: Node, valueAt: (position: string) => Expr): void {
  const parts = pattern.parts.filter(
    ({ type, field, isNamed, isComment }) => (isNamed || type === '_') && !isComment && field !== 'type',
  );
  const gap = parts.findIndex(({ type }) => type === 'remaining_field_pattern');
  for (const [at, part] of parts.entries())
    bindPattern(file, part, gap >= 0 && at > gap ? UNKNOWN : valueAt(String(at)));
}

/** Binds the names of a pattern that is matched against a value, and records the paths in it. */
export function bindPattern(file: RustFile, pattern: Node | undefined, value: Expr): void {
  const { make } = file;
  switch (pattern?.type) {
    case undefined:
      return;
    case 'identifier':
    case 'shorthand_field_identifier':
      if (isCapitalised(pattern.text)) usePath(file, pattern);
      else file.scope.bind(pattern.text, unwritten(value));
      return;
    case 'scoped_identifier':
      usePath(file, pattern);
      return;
    case 'tuple_pattern':
      bindPositions(file, pattern, (position) => memberExpr(make, value, positionKey(position)));
      return;
    case 'tuple_struct_pattern': {
      const variant = usePath(file, pattern.get('type'));
      const isContent = /^(Some|Ok)$/.test(pattern.get('type')?.text ?? '');
      bindPositions(file, pattern, (position) =>
        isContent ? make('element', value) : make('parameter', variant, position),
      );
      return;
    }
    case 'struct_pattern': {
      const struct = instanceOf(file, usePath(file, pattern.get('type')));
      for (const field of pattern.children.filter(({ type }) => type === 'field_pattern')) {
        const name = field.get('name');
        if (name) referToKey(file, struct, fieldKey(name.text), name, false);
        bindPattern(
          file,
          field.get('pattern') ?? name,
          memberExpr(make, struct, { name: name?.text ?? '', namespace: 'field' }),
        );
      }
      return;
    }
    default:
      for (const child of pattern?.children ?? []) {
        if (child.field !== 'condition') bindPattern(file, child, pattern?.type === 'slice_pattern' ? UNKNOWN : value);
      }
  }
}

// Members that are declared apart from their type, as Go's methods and Rust's `impl` blocks are.
import type { Extension } from '../../model/facts.js';
import type { MemberKey } from '../../model/members.js';
import type { Module } from '../world.js';
import { declarationIn, evaluate } from './evaluate.js';
import { type Declared, type Evaluation, either, optionsOf, type Value } from './values.js';

export interface PlacedExtension extends Extension {
  module: Module;
}

/** The extensions whose `role` is this type: those of the type, or the implementations of the trait. */
export function extensionsOf(evaluation: Evaluation, { symbol }: Declared, role: 'owner' | 'trait'): PlacedExtension[] {
  const { world } = evaluation;
  const key = symbol.extensionKey;
  if (!key) return [];
  return world.providers(`${key} ${role}`).flatMap(({ path, value }) => {
    const module = world.module(path);
    const extension = module?.extensions[Number(value)];
    const named = extension?.[role];
    if (!module || !named) return [];
    const isMeant = optionsOf(evaluate(evaluation, module, named)).some(
      (type) => 'symbol' in type && type.symbol === symbol,
    );
    return isMeant ? [{ ...extension, module }] : [];
  });
}

export function isOurs(evaluation: Evaluation, extension: PlacedExtension, role: 'owner' | 'trait'): boolean {
  const named = extension[role];
  return (
    named !== undefined &&
    optionsOf(evaluate(evaluation, extension.module, named)).some(({ kind }) => kind === 'symbol')
  );
}

/**
 * A member that another file adds to the type. There may be several, as in `conn_unix.go` and `conn_windows.go`. If
 * there is none, a trait's default method may supply it.
 */
export function extendedMember(
  evaluation: Evaluation,
  holder: Declared,
  { name, namespace }: MemberKey,
  inTraits: (traits: Value[]) => Value | undefined,
): Value | undefined {
  const extensions = extensionsOf(evaluation, holder, 'owner');
  const members = extensions.flatMap(({ module, name: parent }): Value[] => {
    const symbol = namespace ? undefined : declarationIn(evaluation, module, `${parent}.${name}`);
    return symbol && !symbol.isField ? [{ kind: 'symbol', module, symbol }] : [];
  });
  if (members.length > 0) return either(members);
  const traits = extensions.flatMap(({ module, trait }) => (trait ? [evaluate(evaluation, module, trait)] : []));
  return inTraits(traits.filter(({ kind }) => kind === 'symbol'));
}

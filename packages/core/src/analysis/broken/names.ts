// Uses of a symbol, an export or a member that was there before the change and is not now.

import { declarerOf, fieldsAt } from '../../link/edges/fields.js';
import { resolveFirst } from '../../link/evaluate/evaluate.js';
import { moduleValue, otherSupplier } from '../../link/evaluate/exports.js';
import { findMember } from '../../link/evaluate/members.js';
import { unwrapModule } from '../../link/evaluate/modules.js';
import { bindingOf } from '../../link/evaluate/scoped-names.js';
import { type Declared, isProjectValue, optionsOf, type Value } from '../../link/evaluate/values.js';
import type { Module } from '../../link/world.js';
import type { Contracts } from '../../model/contracts.js';
import { type Expr, type MemberExpr, UNKNOWN } from '../../model/expr.js';
import type { ReferenceFact } from '../../model/facts.js';
import { writtenName } from '../../model/fields.js';
import { memberKeyOf } from '../../model/members.js';
import { symbolKey } from '../../model/traced.js';
import { lacksExport, lacksMember, mayBeHidden } from './absence.js';
import { anyArity, valueOfHolder } from './callees.js';
import type { Fault, Sides, User } from './check.js';
import { asDeclared, contractOf, refOf } from './hierarchy.js';
import type { State } from './state.js';
import { fateOf, renamedTo } from './successors.js';

const symbolIn = (value: Value): Declared | undefined => optionsOf(value).find((one) => one.kind === 'symbol');

function goneExport(
  sides: Sides,
  user: User,
  target: MemberExpr,
  holder: Value & { kind: 'module' },
): string | undefined {
  const key = memberKeyOf(target);
  const now = sides.after.value(user.module, target);
  if (now.kind === 'symbol' || now.kind === 'external') return undefined;
  const earlier = sides.before.value(user.earlier, target);
  const was = symbolIn(earlier);
  const wasThere =
    earlier.kind === 'module' ? now.kind !== 'module' : earlier.kind !== 'file' && earlier.kind !== 'unknown';
  if (!wasThere || !lacksExport(sides, user, holder, key)) return undefined;
  if (mayBeHidden(sides, key.name, [...holder.files.slice(0, 1), ...(was ? [was.module.path] : [])])) return undefined;
  const home = (holder.peers && was?.module.path) || holder.files[0];
  if (earlier.kind === 'module' && !earlier.files.some((path) => sides.after.world.has(path)))
    return `uses ${earlier.files[0]}, which is gone`;
  if (key.name === user.module.language.semantics.modules.defaultExport)
    return `${home} has no default export any more`;
  const isStillThere = was && sides.after.world.module(was.module.path)?.symbols.has(was.symbol.name);
  return `\`${key.name}\` ${fateOf(sides, was && refOf(was), `${isStillThere ? 'is no longer exported by' : 'was removed from'} ${home}`)}`;
}

/** The extension method that a call means, if it means one. */
function extensionAt(state: State, module: Module, target: MemberExpr): Declared | undefined {
  const value = state.value(module, target);
  const isOwn =
    findMember(state.evaluation(module), state.value(module, target[1]), memberKeyOf(target))?.kind === 'symbol';
  return value.kind === 'symbol' && value.symbol.kind === 'method' && !isOwn ? value : undefined;
}

function goneMember(sides: Sides, user: User, target: MemberExpr, written: Value): string | undefined {
  const { before, after } = sides;
  const key = memberKeyOf(target);
  const now = after.value(user.module, target);
  if (now.kind === 'symbol') return undefined;
  const extension = user.module.language.semantics.members.bindsByTypes && extensionAt(before, user.earlier, target);
  if (extension) {
    // One that is only removed may have given way to a package's.
    const successor = !isProjectValue(now) && renamedTo(sides, refOf(extension));
    return successor ? `\`${extension.symbol.name}\` ${fateOf(sides, refOf(extension), 'was removed')}` : undefined;
  }
  const holder = asDeclared(valueOfHolder(after, user.module, written)) ?? asDeclared(written);
  if (!holder || fieldsAt(after.evaluation(user.module), holder, key).fields.length > 0) return undefined;
  const [oldHolder, oldValue] = [before.value(user.earlier, target[1]), before.value(user.earlier, target)];
  const evaluation = before.evaluation(user.earlier);
  const { fields, isCertain } = fieldsAt(evaluation, oldHolder, key);
  const was = (isCertain ? fields[0] : undefined) ?? (oldValue.kind === 'symbol' ? oldValue : undefined);
  const isConstant = (): boolean =>
    oldHolder.kind === 'symbol' &&
    oldHolder.symbol.kind === 'enum' &&
    before.overlay.has(oldHolder.module.path) &&
    Boolean(contractOf(before, oldHolder)?.members.some(({ name }) => name === key.name));
  const declarer = was ?? declarerOf(evaluation, oldHolder, key) ?? (isConstant() ? asDeclared(oldHolder) : undefined);
  if (!declarer || !lacksMember(sides, user, holder, key, was)) return undefined;
  if (mayBeHidden(sides, key.name, [holder.module.path])) return undefined;
  const isStillThere = was && after.world.module(was.module.path)?.symbols.has(was.symbol.name);
  if (isStillThere) return `\`${holder.symbol.name}\` has no \`${key.name}\``;
  return `\`${holder.symbol.name}.${key.name}\` ${fateOf(sides, was && refOf(was), 'was removed')}`;
}

/** Whether nothing that the file opens, its package or a wildcard import, may have the name. */
function isOutOfScope(sides: Sides, { module, reader }: User, name: string, was: Declared | undefined): boolean {
  const { world } = sides.after;
  const isSeen = module.openScopes.every((specifier) => {
    const scope = moduleValue(world, module, specifier);
    return scope.kind === 'module' && !otherSupplier(world, scope.files);
  });
  const homes = [module.path, ...(was ? [was.module.path] : [])];
  // A foreign package that is opened is unlikely to have the very name, unless the change is what opened it.
  const wasOpen = `${sides.before.world.module(module.path)?.openScopes}` === `${module.openScopes}`;
  return (isSeen || wasOpen) && !mayBeHidden(sides, name, homes) && reader?.isGlobal(name) === false;
}

function goneFreeName(sides: Sides, user: User, target: Extract<Expr, { 0: 'free' }>): string | undefined {
  const name = writtenName(target[1]);
  if (user.module.openScopes.length === 0 || sides.after.value(user.module, target).kind !== 'external')
    return undefined;
  const was = symbolIn(sides.before.value(user.earlier, target));
  if (!was || !isOutOfScope(sides, user, name, was)) return undefined;
  const isStillThere = sides.after.world.module(was.module.path)?.symbols.has(name);
  return `\`${name}\` ${fateOf(sides, refOf(was), isStillThere ? 'is no longer in scope' : `was removed from ${was.module.path}`)}`;
}

function goneAt(sides: Sides, user: User, written: Expr, levels: number): string | undefined {
  const { before, after } = sides;
  const expr = anyArity(written);
  if (expr[0] === 'lookup' && bindingOf(after.evaluation(user.module), user.module, expr).isFound) return undefined;
  if (expr[0] === 'first' && isProjectValue(after.value(user.module, expr))) {
    const target = resolveFirst(after.evaluation(user.module), user.module, expr);
    return target[0] === 'member' && levels > 1 ? goneAt(sides, user, target[1], levels - 1) : undefined;
  }
  const target = resolveFirst(before.evaluation(user.earlier), user.earlier, expr);
  if (target[0] === 'free') return goneFreeName(sides, user, target);
  if (target[0] !== 'member') return undefined;
  const inner = levels > 1 ? goneAt(sides, user, target[1], levels - 1) : undefined;
  if (inner) return inner;
  const value = after.value(user.module, target[1]);
  const holder = unwrapModule(after.evaluation(user.module), value);
  if (holder.kind === 'module') return goneExport(sides, user, target, holder);
  if (holder.kind === 'shape' && user.module.language.semantics.members.lookup === 'nominal')
    return goneFromFile(sides, user, target);
  return value.kind === 'module' && holder.kind === 'shape'
    ? goneFromObject(sides, user, target)
    : goneMember(sides, user, target, holder);
}

/** A shape may list what stands at the top of a file, as the class through which Java calls Kotlin's functions does. */
function goneFromFile(sides: Sides, user: User, target: MemberExpr): string | undefined {
  const was = symbolIn(sides.before.value(user.earlier, target));
  if (!was || was.symbol.parent || isProjectValue(sides.after.value(user.module, target))) return undefined;
  if (mayBeHidden(sides, was.symbol.name, [was.module.path])) return undefined;
  return `\`${target[2]}\` ${fateOf(sides, refOf(was), `was removed from ${was.module.path}`)}`;
}

/** After `module.exports = { a, b }`, each name is an export too. */
function goneFromObject(sides: Sides, user: User, target: MemberExpr): string | undefined {
  const holder = sides.after.value(user.module, target[1]);
  const [path] = holder.kind === 'module' ? holder.files : [];
  const was = symbolIn(sides.before.value(user.earlier, target));
  if (!path || !was || new RegExp(`\\b${target[2].replace(/\W/g, '.')}\\b`).test(sides.after.text(path) ?? target[2]))
    return undefined;
  return `\`${target[2]}\` ${fateOf(sides, refOf(was), `was removed from ${path}`)}`;
}

/** Whether it stood for a column, so that a value given to it is no longer saved. */
function wasColumn({ before, lostFields }: Sides, { earlier }: User, target: Expr): boolean {
  if (target[0] !== 'member') return false;
  const { fields } = fieldsAt(before.evaluation(earlier), before.value(earlier, target[1]), memberKeyOf(target));
  return fields.some((field) => lostFields.has(symbolKey(refOf(field))));
}

/** Where any field can be set, setting one is seldom wrong. A key that sets none may be one to leave out, as in `Omit`. */
function canBreak(sides: Sides, user: User, { isWrite, written, target }: ReferenceFact): boolean {
  if (isWrite) return sides.after.contracts(user.path)?.isChecked || wasColumn(sides, user, target);
  return written > 0 || !user.module.language.semantics.types.erased;
}

export function goneNames(sides: Sides, user: User): Fault[] {
  const faultsAt = (reference: ReferenceFact): Fault[] => {
    const reason = goneAt(sides, user, reference.target, reference.written);
    return reason && canBreak(sides, user, reference) ? [{ line: reference.line, reason }] : [];
  };
  const first = user.body.references.filter((reference) => faultsAt(reference).length > 0);
  // The index has only first mentions, which is enough to tell whether the file is worth parsing for the rest.
  const all = (first.length > 0 && sides.after.contracts(user.path)?.references) || [];
  // A use of a value whose type a framework tells is in the index alone.
  const read = new Set(all.map(({ target }) => JSON.stringify(target)));
  return [...all, ...first.filter(({ target }) => !read.has(JSON.stringify(target)))].flatMap(faultsAt);
}

const isGlobal = (value: Value, name: string): boolean =>
  value.kind === 'external' && value.name === 'global' && `${value.members}` === name;

/** The names that a changed file still uses, though it no longer declares or imports them. */
export function unboundNames(sides: Sides, user: User, { unbound }: Contracts): Fault[] {
  const { change, module } = user;
  const earlier = change && sides.before.contracts(change.oldPath);
  if (!change?.oldFacts || !earlier) return [];
  const { symbols, references } = change.oldFacts;
  return unbound.flatMap(({ name, line, target }): Fault[] => {
    if (earlier.unbound.some((one) => one.name === name)) return [];
    const now = sides.after.value(module, anyArity(target));
    const isNothing =
      target === UNKNOWN ||
      (target[0] === 'free' && now.kind === 'external') ||
      (target[0] === 'lookup' && isGlobal(now, name));
    const { fieldsStandApart, bindsByTypes } = module.language.semantics.members;
    const isBare = fieldsStandApart || bindsByTypes;
    const own = symbols.find(
      (symbol) => (isBare ? writtenName(symbol.name) : symbol.name) === name && !module.symbols.has(symbol.name),
    );
    const wasImported = references.some(
      ({ target: old }) =>
        old[0] === 'member' &&
        old[1][0] === 'module' &&
        old[2] === name &&
        sides.before.value(user.earlier, old).kind === 'symbol',
    );
    if (!isNothing || !(own || wasImported) || !isOutOfScope(sides, user, name, undefined)) return [];
    const fate = own
      ? fateOf(sides, { path: change.oldPath, symbol: own.name }, `was removed from ${change.oldPath}`)
      : 'is no longer imported';
    return [{ line, reason: `\`${name}\` ${fate}` }];
  });
}

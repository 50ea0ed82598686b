// Whether a name is certainly not there after the change. The linker gives up where it sees nothing, which is less.

import { isCode } from '../../frameworks/registry.js';
import { fieldsAt } from '../../link/edges/fields.js';
import { otherSupplier } from '../../link/evaluate/exports.js';
import { findMember } from '../../link/evaluate/members.js';
import { moduleMember, openedMember, unwrapModule } from '../../link/evaluate/modules.js';
import { type Declared, isProjectValue, type ModuleValue, type Value } from '../../link/evaluate/values.js';
import { exportOf } from '../../link/world.js';
import { shortName } from '../../model/facts.js';
import { type MemberKey, WILDCARD_IMPORTS } from '../../model/members.js';
import { symbolKey } from '../../model/traced.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import type { Sides, User } from './check.js';
import { contractOf, contractsOf, declaredAs, filesUsing, heirsOf, lineageOf, refOf } from './hierarchy.js';
import { renamedTo } from './successors.js';

/** Whether a changed file, or one of `homes`, may declare the name in a way that its facts do not show. */
export function mayBeHidden({ after, changes }: Sides, name: string, homes: readonly string[]): boolean {
  const changed = changes.flatMap(({ path, status, after: text }) =>
    status !== 'deleted' && isCode(path) && (text?.includes(name) ?? true) ? [path] : [],
  );
  const languages = new Set(homes.map((path) => after.world.module(path)?.language));
  return [...homes, ...changed].some((path) => {
    const language = after.world.module(path)?.language;
    if (!after.world.has(path) || (language && !languages.has(language))) return false;
    const declared = after.contracts(path)?.mayDeclare;
    return !declared || declared.has(name) || (declared.has('*') && homes.includes(path));
  });
}

export function lacksExport({ after }: Sides, { module }: User, holder: ModuleValue, key: MemberKey): boolean {
  const evaluation = after.evaluation(module);
  const modules = holder.files.map((path) => after.world.module(path));
  if (modules.includes(undefined) || otherSupplier(after.world, holder.files)) return false;
  if (holder.peers) return openedMember(evaluation, holder, key) === undefined;
  // What a wildcard takes from a foreign package cannot be seen.
  const opensForeign = modules.some((one) => {
    const opened = one && exportOf(one, WILDCARD_IMPORTS);
    const value = one && opened && after.value(one, opened);
    return value && (value.kind === 'either' ? !value.options.every(isProjectValue) : !isProjectValue(value));
  });
  if (opensForeign || unwrapModule(evaluation, holder) !== holder) return false;
  const found = moduleMember(evaluation, holder, key);
  // A module stands in for its missing default export only where it is CommonJS.
  if (found === holder) return holder.files.every((path) => /^export\s/m.test(after.text(path) ?? ''));
  // A name that is missing further on, behind a re-export, is that re-export's fault.
  return (
    found.kind === 'file' && holder.files.includes(found.path) && !modules.some((one) => one && exportOf(one, key))
  );
}

/** Whether a member that the project declared cannot also be one of a foreign base, which would now take its place. */
function wasOwn(sides: Sides, was: Declared): boolean {
  const { module, symbol } = was;
  const name = shortName(symbol);
  const member = sides.before
    .contracts(module.path)
    ?.types.get(symbol.parent ?? '')
    ?.members.find((one) => one.name === name);
  if (member?.isPrivate || sides.lostFields.has(symbolKey(refOf(was)))) return true;
  const callsBase = new RegExp(`\\bsuper(\\([^)]*\\))?\\.${name.replace(/\W/g, '')}\\b`).test(
    sides.before.text(module.path) ?? '',
  );
  return !member?.overrides && !callsBase && renamedTo(sides, refOf(was)) !== undefined;
}

/** Where a compiler checks, a value of an interface has its class's members only after a test or a cast of its type. */
function mayBeTakenFor(sides: Sides, { path }: User, holder: Declared, heir: Declared): boolean {
  const { after } = sides;
  if (holder.symbol.kind !== 'interface' || heir.symbol.kind !== 'class' || !after.contracts(path)?.isChecked)
    return true;
  const name = escapeRegExp(shortName(heir.symbol));
  const has = (file: string, words: string): boolean => new RegExp(`\\b${words}\\b`).test(after.text(file) ?? '');
  const homes = [heir.module.path, ...filesUsing(sides, [refOf(heir)])];
  return has(path, name) || homes.some((file) => has(file, `is ${name}`));
}

/** `was` is the member's earlier declaration, if it was a symbol. */
export function lacksMember(
  sides: Sides,
  user: User,
  holder: Declared,
  key: MemberKey,
  was: Declared | undefined,
): boolean {
  const { after } = sides;
  const evaluation = after.evaluation(user.module);
  if (user.reader?.isUniversal(key.name) || fieldsAt(evaluation, holder, key).fields.length > 0) return false;
  const found: Value | undefined = findMember(evaluation, holder, key);
  if (found && isProjectValue(found)) return false;
  const { types, isForeign } = lineageOf(after, holder);
  const contracts = types.flatMap((type) => contractsOf(after, type));
  // An object or a namespace has no contract, and the linker sees all of it.
  if (!contractOf(after, holder)) return found === undefined && /^(variable|namespace)$/.test(holder.symbol.kind);
  if (!key.namespace && contracts.some((one) => one?.members.some(({ name }) => name === key.name))) return false;
  const isEnum = holder.symbol.kind === 'enum' && holder.kind === 'symbol' && !was;
  const isSeenWhole = contracts.every((one) => one && !one.isOpen) && !isForeign && found === undefined;
  if (!isSeenWhole && !isEnum && !(was && wasOwn(sides, was))) return false;
  if (!user.module.language.semantics.types.structural) return true;
  // The value may be of a subclass, which may have the member from another of its bases, as that of a mixin does.
  return !heirsOf(sides, refOf(holder)).some((ref) => {
    const module = after.world.module(ref.path);
    const symbol = module?.symbols.get(ref.symbol);
    if (!module || !symbol) return false;
    const heir: Declared = { kind: 'symbol', module, symbol };
    const hasIt = lineageOf(after, heir).types.some((one) => one.module.symbols.has(`${one.symbol.name}.${key.name}`));
    const isMixed = (contractOf(after, heir)?.inherits ?? []).some((base) => !declaredAs(after, module, base));
    const mayHaveIt = hasIt || (isMixed && !(was && wasOwn(sides, was)));
    return mayHaveIt && mayBeTakenFor(sides, user, holder, heir);
  });
}

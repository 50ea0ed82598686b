// Edits that change no symbol's own code: things change places, or an import changes its form.
// Each is judged by itself, whatever else the diff holds, so that a further edit can never hide one.
import type { Expr } from '../../model/expr.js';
import type { FileFacts, ImportFact, SymbolFact } from '../../model/facts.js';
import { WILDCARD_IMPORTS } from '../../model/members.js';
import { pushTo } from '../../support/collections.js';

/** Whether the items that both lists have stand in another order. */
function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const common = (items: readonly string[], others: readonly string[]): string => {
    const known = new Set(others);
    return [...new Set(items)].filter((item) => known.has(item)).join('\n');
  };
  return common(before, after) !== common(after, before);
}

/** The classes and objects whose members changed places. Fields are initialised in the order that they are written. */
export function reorderedContainers(before: FileFacts, after: FileFacts): string[] {
  const membersOf = ({ symbols }: FileFacts): Map<string, string[]> => {
    const members = new Map<string, string[]>();
    for (const { name, parent } of symbols) if (parent) pushTo(members, parent, name);
    return members;
  };
  const current = membersOf(after);
  return [...membersOf(before)]
    .filter(([name, old]) => isReordered(old, current.get(name) ?? []))
    .map(([name]) => name);
}

const isType = ({ kind }: SymbolFact): boolean => kind === 'interface' || kind === 'type';

/**
 * Whether the top of the file runs in another order. Two functions may swap freely, but one that moves past a constant or
 * a statement may now be used before it is defined.
 */
export function isLoadReordered(before: FileFacts, after: FileFacts): boolean {
  const outline = (facts: FileFacts, other: FileFacts): string => {
    const shared = new Set(other.symbols.map(({ name }) => name));
    const symbols = facts.symbols.filter((symbol) => !symbol.parent && !isType(symbol) && shared.has(symbol.name));
    let valuesAbove = 0;
    const places = symbols.map(({ name, kind, startLine }) => {
      if (kind !== 'function') valuesAbove++;
      return `${name} ${valuesAbove} ${facts.loadEffects.filter((line) => line < startLine).length}`;
    });
    return places.sort().join('\n');
  };
  return outline(before, after) !== outline(after, before);
}

const loadedImports = ({ imports }: FileFacts): ImportFact[] =>
  imports.filter(({ from, typeOnly }) => from === undefined && !typeOnly);

const specifiersOf = (imports: readonly ImportFact[]): string[] => imports.map(({ specifier }) => specifier);

/** The modules that the file starts or ceases to load as it loads. */
export function movedImports(before: FileFacts, after: FileFacts): ImportFact[] {
  const onlyIn = (one: FileFacts, other: FileFacts): ImportFact[] => {
    const kept = new Set(specifiersOf(loadedImports(other)));
    return loadedImports(one).filter(({ specifier }) => !kept.has(specifier));
  };
  return [...onlyIn(after, before), ...onlyIn(before, after)];
}

/** What imports bind, or pass on, that they did not before and that no code uses. */
export function newlyNamed(before: FileFacts, after: FileFacts): Expr[] {
  const namedIn = ({ references }: FileFacts): Expr[] =>
    references.flatMap(({ kind, target, typeOnly }) => (/^(names|reexports)$/.test(kind) && !typeOnly ? [target] : []));
  const known = new Set(namedIn(before).map((target) => JSON.stringify(target)));
  return namedIn(after).filter((target) => !known.has(JSON.stringify(target)));
}

/** An import that no code names may be there for what it brings into scope, as a Rust trait is. */
function losesUnusedImport(before: FileFacts, after: FileFacts): boolean {
  const unused = before.references.filter(({ kind, typeOnly }) => kind === 'names' && !typeOnly);
  if (unused.length === 0) return false;
  const targetsOf = (facts: FileFacts): string =>
    facts.references.map(({ target }) => JSON.stringify(target)).join('\n');
  const used = targetsOf({ ...before, references: before.references.filter(({ kind }) => kind !== 'names') });
  const kept = targetsOf(after);
  return unused.map(({ target }) => JSON.stringify(target)).some((key) => !used.includes(key) && !kept.includes(key));
}

/** Whether the imports differ in a way that may alter any of the file's code. */
export function importsAlterAll(before: FileFacts, after: FileFacts): boolean {
  const wildcardsOf = ({ openScopes, exports }: FileFacts): string =>
    JSON.stringify([openScopes, exports.filter(([name]) => name === WILDCARD_IMPORTS.name)]);
  const [old, current] = [specifiersOf(loadedImports(before)), specifiersOf(loadedImports(after))];
  const becameTypeOnly = specifiersOf(after.imports.filter(({ typeOnly }) => typeOnly)).some(
    (specifier) => old.includes(specifier) && !current.includes(specifier),
  );
  return (
    becameTypeOnly ||
    isReordered(old, current) ||
    wildcardsOf(before) !== wildcardsOf(after) ||
    losesUnusedImport(before, after)
  );
}

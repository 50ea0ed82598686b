// What differs between two versions of one file, judged by their facts and so blind to comments and formatting.
import { extractFacts, isCode } from '../../frameworks/registry.js';
import { roleOfExport } from '../../frameworks/roles.js';
import type { Expr } from '../../model/expr.js';
import { emptyFacts, type FileFacts, type ImportFact, publicNames, type SymbolFact } from '../../model/facts.js';
import { namespaceOf } from '../../model/members.js';
import type { TableFact } from '../../model/tables.js';
import { pushTo } from '../../support/collections.js';
import { importsAlterAll, isLoadReordered, movedImports, newlyNamed, reorderedContainers } from './placement.js';
import type { GitChange } from './repository-changes.js';

export interface FileChange extends GitChange {
  oldFacts?: FileFacts;
  newFacts?: FileFacts;
  /** Added, changed or removed. */
  symbols: string[];
  /** The classes among `symbols` that differ only by having lost members, each with those. */
  bereft: Map<string, string[]>;
  /** In a schema without symbols: the definitions that differ, as they were and as they are. */
  structure: TableFact[];
  removedExports: string[];
  /** An export that a framework finds by its name now stands for something else, which no importer would show. */
  redirects: boolean;
  /** The code that runs on import differs. */
  load: boolean;
  /** Imports that the file did not have, or no longer has, as it loads. */
  movedImports: ImportFact[];
  /** What the file has begun to import without using it. */
  newlyNamed: Expr[];
  /** The difference cannot be narrowed to symbols. */
  whole: boolean;
  /** Only comments or formatting differ. */
  cosmetic: boolean;
}

export async function factsOf(path: string, text: string | undefined): Promise<FileFacts | undefined> {
  try {
    return text === undefined ? undefined : await extractFacts(path, text);
  } catch (error) {
    // The index reports such a file as skipped; here it counts as changed throughout.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** What each symbol's names are bound to. It differs when only an import was edited, or a declaration removed. */
function bindingsOf(facts: FileFacts): Map<string, string> {
  const targets = new Map<string, string[]>();
  for (const { from, kind, target } of facts.references) {
    const written = /\["(module|symbol)"/.test(JSON.stringify(target));
    if (written && kind !== 'names' && kind !== 'reexports') pushTo(targets, from, JSON.stringify(target));
  }
  return new Map([...targets].map(([from, list]) => [from, [...new Set(list)].sort().join()]));
}

function changedSymbols(
  before: FileFacts,
  after: FileFacts,
  rebound: (name: string) => boolean,
): Pick<FileChange, 'symbols' | 'bereft'> {
  const byName = (facts: FileFacts): Map<string, SymbolFact> =>
    new Map(facts.symbols.map((symbol) => [symbol.name, symbol]));
  const [old, current] = [byName(before), byName(after)];
  const own = (symbol: SymbolFact | undefined): string | undefined => symbol?.ownFingerprint ?? symbol?.fingerprint;
  const changed = new Set(reorderedContainers(before, after));
  const edited = new Set(changed);
  const bereft = new Map<string, string[]>();
  for (const name of new Set([...current.keys(), ...old.keys()])) {
    if (own(old.get(name)) !== own(current.get(name)) || rebound(name))
      for (const names of [changed, edited]) names.add(name);
    // A removed method has no node any more, so its class counts as changed and leads to the callers.
    const parent = current.has(name) ? undefined : old.get(name)?.parent;
    if (!parent) continue;
    changed.add(parent);
    pushTo(bereft, parent, name);
  }
  return { symbols: [...changed], bereft: new Map([...bereft].filter(([parent]) => !edited.has(parent))) };
}

const structureKey = ({ table, signature }: TableFact): string => JSON.stringify([table, signature]);

function changedStructure(before: FileFacts, after: FileFacts): TableFact[] {
  const onlyIn = (one: FileFacts, other: FileFacts): TableFact[] => {
    const kept = new Set(other.tables.map(structureKey));
    return one.tables.filter((fact) => fact.signature !== undefined && !kept.has(structureKey(fact)));
  };
  return [...onlyIn(before, after), ...onlyIn(after, before)];
}

/** The order of a table's columns matters to code that names none of them. */
function isStructureReordered(before: FileFacts, after: FileFacts): boolean {
  const orderIn = (one: FileFacts, other: FileFacts): string => {
    const kept = new Set(other.tables.map(structureKey));
    const signed = one.tables.filter(({ signature }) => signature !== undefined).map(structureKey);
    return signed.filter((key) => kept.has(key)).join();
  };
  return orderIn(before, after) !== orderIn(after, before);
}

const isBroken = (facts: FileFacts): boolean => facts.unknowns.some(({ code }) => code === 'syntax_error');

export async function compareVersions(change: GitChange): Promise<FileChange> {
  const { path, oldPath, status } = change;
  const [oldFacts, newFacts] = [await factsOf(oldPath, change.before), await factsOf(path, change.after)];
  const [before, after] = [oldFacts ?? emptyFacts(), newFacts ?? emptyFacts()];
  const [oldBindings, newBindings] = [bindingsOf(before), bindingsOf(after)];
  const rebound = (name: string): boolean => oldBindings.get(name) !== newBindings.get(name);
  const exported = new Set(after.exports.flatMap(([name, value]) => (namespaceOf(value) ? [] : [name])));
  const removedExports = [...new Set(publicNames(before))].filter((name) => !exported.has(name));
  const lostStars = before.starExports.filter((specifier) => !after.starExports.includes(specifier));
  const comparable = status === 'modified' && before.fingerprint !== '' && after.fingerprint !== '';
  const { symbols, bereft } = changedSymbols(before, after, rebound);
  const load =
    before.loadFingerprint !== after.loadFingerprint ||
    rebound('') ||
    isBroken(after) ||
    (comparable && isLoadReordered(before, after));
  const sameExports =
    JSON.stringify([before.exports, before.starExports]) === JSON.stringify([after.exports, after.starExports]);
  const isRedirected = ([name, value]: FileFacts['exports'][number]): boolean =>
    roleOfExport(path, name) !== undefined &&
    JSON.stringify(value) !== JSON.stringify(new Map(after.exports).get(name));
  const sameCode =
    comparable && before.fingerprint === after.fingerprint && symbols.length === 0 && !load && sameExports;
  // A schema has no code to narrow by unless it declares symbols, or tells its columns from the rest of its text.
  const isBareSchema = !isCode(path) && before.symbols.length === 0 && before.looseFingerprint === undefined;
  const whole =
    !comparable ||
    isBroken(after) ||
    isBareSchema ||
    (before.symbols.length === 0 && isStructureReordered(before, after)) ||
    before.looseFingerprint !== after.looseFingerprint ||
    importsAlterAll(before, after);
  return {
    ...change,
    oldFacts,
    newFacts,
    symbols,
    bereft,
    structure: comparable ? changedStructure(before, after) : [],
    removedExports: [...removedExports, ...lostStars.map((specifier) => `* from ${specifier}`)],
    redirects: before.exports.some(isRedirected),
    load: load && status !== 'added' && newFacts !== undefined,
    movedImports: comparable ? movedImports(before, after) : [],
    newlyNamed: comparable ? newlyNamed(before, after) : [],
    whole: whole && !sameCode,
    cosmetic: sameCode || (status === 'modified' && change.before !== undefined && change.before === change.after),
  };
}

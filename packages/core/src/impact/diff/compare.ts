// What differs between two versions of one file, judged by their facts and so blind to comments and formatting.
import { emptyFacts, type FileFacts, type ImportFact, publicNames, type SymbolFact } from '../../languages/facts.js';
import { extractFacts } from '../../languages/registry.js';
import { pushTo } from '../../support/collections.js';
import type { GitChange } from './git-changes.js';

export interface FileChange extends GitChange {
  oldFacts?: FileFacts;
  /** Added, changed or removed. */
  symbols: string[];
  removedExports: string[];
  /** The code that runs on import differs. */
  load: boolean;
  /** Imports that the file did not have, or no longer has, as it loads. */
  movedImports: ImportFact[];
  /** The difference cannot be narrowed to symbols. */
  whole: boolean;
  /** Only comments or formatting differ. */
  cosmetic: boolean;
}

async function factsOf(path: string, text: string | undefined): Promise<FileFacts | undefined> {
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

function changedSymbols(before: FileFacts, after: FileFacts, rebound: (name: string) => boolean): string[] {
  const byName = (facts: FileFacts): Map<string, SymbolFact> =>
    new Map(facts.symbols.map((symbol) => [symbol.name, symbol]));
  const [old, current] = [byName(before), byName(after)];
  const own = (symbol: SymbolFact | undefined): string | undefined => symbol?.ownFingerprint ?? symbol?.fingerprint;
  const changed = new Set<string>();
  for (const name of new Set([...current.keys(), ...old.keys()])) {
    if (own(old.get(name)) !== own(current.get(name)) || rebound(name)) changed.add(name);
    // Those who called a member that is gone can be found only through its container.
    const parent = current.has(name) ? undefined : old.get(name)?.parent;
    if (parent) changed.add(parent);
  }
  return [...changed];
}

function movedImports(before: FileFacts, after: FileFacts): ImportFact[] {
  const loaded = (facts: FileFacts): ImportFact[] =>
    facts.imports.filter(({ from, typeOnly }) => from === undefined && !typeOnly);
  const onlyIn = (one: ImportFact[], other: ImportFact[]): ImportFact[] =>
    one.filter((fact) => !other.some(({ specifier }) => specifier === fact.specifier));
  return [...onlyIn(loaded(after), loaded(before)), ...onlyIn(loaded(before), loaded(after))];
}

const order = (facts: FileFacts): string => facts.symbols.map(({ name }) => name).join();

const isBroken = (facts: FileFacts): boolean => facts.unknowns.some(({ reason }) => reason.includes('syntax error'));

export async function compareVersions(change: GitChange): Promise<FileChange> {
  const { path, oldPath, status } = change;
  const [oldFacts, newFacts] = [await factsOf(oldPath, change.before), await factsOf(path, change.after)];
  const [before, after] = [oldFacts ?? emptyFacts(), newFacts ?? emptyFacts()];
  const [oldBindings, newBindings] = [bindingsOf(before), bindingsOf(after)];
  const rebound = (name: string): boolean => oldBindings.get(name) !== newBindings.get(name);
  const exported = new Set(after.exports.map(([name]) => name));
  const removedExports = [...new Set(publicNames(before))].filter((name) => !exported.has(name));
  const lostStars = before.starExports.filter((specifier) => !after.starExports.includes(specifier));
  const comparable = status === 'modified' && before.fingerprint !== '' && after.fingerprint !== '';
  const symbols = changedSymbols(before, after, rebound);
  const load = before.loadFingerprint !== after.loadFingerprint || rebound('') || isBroken(after);
  const sameExports =
    JSON.stringify([before.exports, before.starExports]) === JSON.stringify([after.exports, after.starExports]);
  const sameCode =
    comparable && before.fingerprint === after.fingerprint && symbols.length === 0 && !load && sameExports;
  // A schema has no code to narrow by unless it declares symbols.
  const isOpaque =
    !comparable ||
    isBroken(after) ||
    (!sameCode && before.symbols.length + after.symbols.length === 0 && after.tables.length > 0);
  const moved = comparable ? movedImports(before, after) : [];
  // Declarations changed places, or an import its form.
  const isUnexplained = comparable && !sameCode && symbols.length === 0 && !load && sameExports;
  return {
    ...change,
    oldFacts,
    symbols,
    removedExports: [...removedExports, ...lostStars.map((specifier) => `* from ${specifier}`)],
    load: (load || (isUnexplained && order(before) !== order(after))) && status !== 'added' && newFacts !== undefined,
    movedImports: moved,
    whole: isOpaque || isUnexplained,
    cosmetic: sameCode || (status === 'modified' && change.before !== undefined && change.before === change.after),
  };
}

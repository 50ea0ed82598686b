// From a sentence about a planned change to the symbols and tables that it names.

import type { Snapshot } from '../../index/snapshot.js';
import { findTable } from '../../index/table-targets.js';
import { symbolLabel, type Target } from '../../index/targets.js';

/** The symbols of the target that it names, or the whole target, and the tables. Case matters, so that few ordinary words are taken for names. */
export function targetsNamedIn(
  snapshot: Snapshot,
  text: string,
  within: Target,
): { targets: Target[]; narrowedTo: string[] } {
  if (text === '') return { targets: [within], narrowedTo: [] };
  const dotted = text.match(/[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu) ?? [];
  const words = new Set([...dotted, ...dotted.flatMap((name) => name.split('.'))]);
  const files = within.kind === 'file' ? [within.file] : within.kind === 'folder' ? within.files : [];
  const symbols = files.flatMap((file): Target[] => {
    const named = snapshot.symbols
      .inFile(file.id)
      .filter(({ name }) => words.has(name) || words.has(name.slice(name.lastIndexOf('.') + 1)));
    // "Cart.total" means the method, not the whole class as well.
    const innermost = named.filter(({ name }) => !named.some((other) => other.name.startsWith(`${name}.`)));
    return innermost.map((symbol) => ({ kind: 'symbol', label: symbolLabel(symbol), file, symbol }));
  });
  const tables = [...words].flatMap((word) => findTable(snapshot, word) ?? []);
  // A table adds its users, but only a symbol says which part of the file is meant.
  if (symbols.length === 0) return { targets: [within, ...tables], narrowedTo: [] };
  const targets = [...symbols, ...tables];
  return { targets, narrowedTo: targets.map(({ label }) => label) };
}

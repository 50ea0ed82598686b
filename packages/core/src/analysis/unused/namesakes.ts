// The other places where a declaration's name stands.

import { isCode, languageOf } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import { getOrCreate } from '../../support/collections.js';
import { isInert } from '../tests/governed.js';
import type { Candidate } from './candidates.js';
import type { Survey } from './survey.js';
import type { Line } from './texts.js';

/** A `use` may well mean the declaration. A `hint` probably does not, but nothing proves that. */
export interface Namesake extends Line {
  weight: 'use' | 'hint';
}

const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[a-zA-Z\d]_[a-zA-Z]/.test(name);
const isDocument = (path: string): boolean => isInert(path) && /\.(md|markdown|rst|adoc)$/.test(path);

/** `aliases` are the names that it is exported as, and `barrels` the files that hand its file's exports on. */
export function namesakesOf(
  { snapshot, texts }: Survey,
  { symbol, source, declared, audience }: Candidate,
  aliases: readonly string[],
  barrels: readonly number[],
): Namesake[] {
  const links = snapshot.fileGraph();
  const language = languageOf(source.path);
  const needsImport = !declared.isMember && !language?.semantics.modules.usesLoad;
  const importers = new Set(
    barrels.flatMap((id) =>
      [...links.incoming.of(id)].flatMap((link) => (links.bits(link) & Tie.imports ? links.from(link) : [])),
    ),
  );

  /** Without an import, code can mean the declaration only as a global that a tool supplies, or as a module's member. */
  const mayMeanIt = (file: number, name: string): boolean => {
    const { path } = snapshot.file(file);
    const free = JSON.stringify(['free', name]);
    return (
      /\.(vue|svelte|astro)$/.test(path) ||
      (!source.rules.exportLine && texts.of(path).includes(`.${name}`)) ||
      JSON.stringify(snapshot.facts.body(file)?.references ?? free).includes(free)
    );
  };

  const verdicts = new Map<string, boolean>();
  const weightOf = (line: Line, name: string): Namesake['weight'] | undefined => {
    const { path, text } = line;
    if (path === source.path) {
      const isInside = symbol.startLine <= line.line && line.line <= symbol.endLine;
      return isInside || source.rules.exportLine?.test(text) ? undefined : 'use';
    }
    if (isDocument(path)) return isDistinctive(name) || /`|>>>/.test(text) ? 'hint' : undefined;
    const file = snapshot.byPath.get(path);
    if (!file || file.skipped) return isDistinctive(name) || isCode(path) ? 'use' : 'hint';
    const isInString = snapshot.mentions.named(name).some((one) => one.path === path && one.line === line.line);
    if (audience === 'private' && isCode(path) && !isInString && !/['"`]/.test(text)) return undefined;
    if (!isCode(path)) return isDistinctive(name) ? 'use' : 'hint';
    if (languageOf(path) !== language) return declared.isMember && isDistinctive(name) ? 'use' : 'hint';
    if (!needsImport) return 'use';
    if (importers.has(file.id)) return 'hint';
    return isInString || getOrCreate(verdicts, `${file.id} ${name}`, () => mayMeanIt(file.id, name))
      ? 'hint'
      : undefined;
  };

  const found: Namesake[] = [];
  for (const name of new Set([declared.name, ...aliases])) {
    if (name === 'default') continue;
    // What a file keeps to itself, no other can name.
    const isLocal = (audience === 'private' && needsImport) || name.startsWith('#');
    // A default export goes by whatever name its importer gives it.
    const isRenamed = aliases.length > 0 && !aliases.includes(name);
    for (const path of isLocal || isRenamed ? [source.path] : texts.filesWith(name)) {
      for (const line of texts.linesWith(path, name)) {
        const weight = weightOf(line, name);
        if (!weight) continue;
        found.push({ ...line, weight });
        break;
      }
    }
  }
  return found;
}

// A language together with the frameworks that are used from it. The rest of the library sees only the result.

import type { Extract, Language } from '../model/language.js';
import { firstDefined } from '../support/collections.js';
import type { Framework } from './framework.js';
import { handoversOf } from './handovers.js';
import { readWith } from './read.js';

async function loadWith(
  language: Language,
  isTest: (path: string) => boolean,
  frameworks: readonly Framework[],
): Promise<Extract> {
  const name = language.embeds ?? language.name;
  const loaders = frameworks.flatMap(({ hooks = {} }) => hooks[name as keyof typeof hooks] ?? []);
  const extract = await language.load(await Promise.all(loaders.map((load) => load())));
  const readers = frameworks.filter(({ languages }) => languages.includes(name));
  return (path, text) => {
    const facts = extract(path, text);
    for (const framework of readers) readWith(framework, name, path, facts);
    // What a test gives to its runner is run by that test.
    if (facts.sites && !facts.isTest && !isTest(path)) facts.handovers = handoversOf(facts.sites);
    facts.provides = [...new Map(facts.provides.map((entry) => [entry.join('\0'), entry])).values()];
    // The sites hold on to the whole syntax tree.
    facts.sites = undefined;
    return facts;
  };
}

export function withFrameworks(language: Language, all: readonly Framework[]): Language {
  const own = all.filter(({ languages }) => languages.includes(language.name));
  const testers = [language, ...own].flatMap(({ isTest }) => isTest ?? []);
  const governors = [language, ...own].flatMap(({ governs }) => governs ?? []);
  const resolvers = own.flatMap(({ resolve }) => resolve ?? []);
  const isTest = (path: string): boolean => testers.some((tester) => tester(path));
  const name = language.embeds ?? language.name;
  const judges = all.filter(({ languages }) => languages.includes(name)).flatMap(({ isInert }) => isInert ?? []);
  const composed: Language = {
    ...language,
    load: () => loadWith(language, isTest, all),
    isTest,
    isInert: (receiver) => judges.some((isInert) => isInert(receiver, name)),
    governs: (path) => firstDefined(governors, (governs) => governs(path)),
  };
  if (resolvers.length > 0) {
    composed.resolve = (specifier, from, workspace, kind) =>
      firstDefined(resolvers, (resolve) => resolve(specifier, from, workspace)) ??
      language.resolve?.(specifier, from, workspace, kind) ?? { kind: 'missing' };
  }
  return composed;
}

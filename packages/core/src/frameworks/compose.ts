// A language together with the frameworks that are used from it. The rest of the library sees only the result.

import type { FrameworkFile, FrameworkReader } from '../model/framework-file.js';
import type { Extract, Language } from '../model/language.js';
import { firstDefined } from '../support/collections.js';
import type { Framework } from './framework.js';

async function loadWith(language: Language, frameworks: readonly Framework[]): Promise<Extract> {
  const name = language.embeds ?? language.name;
  const loaders = frameworks.flatMap(({ hooks = {} }) => hooks[name as keyof typeof hooks] ?? []);
  const extract = await language.load(await Promise.all(loaders.map((load) => load())));
  return (path, text) => {
    const facts = extract(path, text);
    facts.provides = [...new Map(facts.provides.map((entry) => [entry.join('\0'), entry])).values()];
    return facts;
  };
}

function isSwitchedOn({ imports, dependencies }: Framework, file: FrameworkFile): boolean {
  if (!imports && !dependencies) return true;
  return file.imports.some(({ specifier }) => imports?.test(specifier)) || (dependencies ?? []).some(file.dependsOn);
}

function readerOf(frameworks: readonly Framework[]): FrameworkReader {
  const valuers = frameworks.flatMap(({ valueOfCall }) => valueOfCall ?? []);
  return {
    read(file) {
      for (const framework of frameworks) if (framework.read && isSwitchedOn(framework, file)) framework.read(file);
    },
    valueOfCall: (call, name, tracer) => firstDefined(valuers, (valueOfCall) => valueOfCall(call, name, tracer)),
  };
}

export function withFrameworks(language: Language, all: readonly Framework[]): Language {
  const own = all.filter(({ languages }) => languages.includes(language.name));
  const testers = [language, ...own].flatMap(({ isTest }) => isTest ?? []);
  const governors = [language, ...own].flatMap(({ governs }) => governs ?? []);
  const resolvers = own.flatMap(({ resolve }) => resolve ?? []);
  const isTest = (path: string): boolean => testers.some((tester) => tester(path));
  const name = language.embeds ?? language.name;
  const used = all.filter(({ languages }) => languages.includes(name));
  const judges = used.flatMap(({ isInert }) => isInert ?? []);
  const composed: Language = {
    ...language,
    load: () => loadWith(language, all),
    isTest,
    frameworks: readerOf(used),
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

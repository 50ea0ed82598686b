// Runs a framework's `read` on one file, and records what it says among the file's facts.

import type { Expr } from '../model/expr.js';
import type { FileFacts } from '../model/facts.js';
import { providerEntry } from '../model/named-nodes.js';
import type { Argument, CodeSites } from '../model/sites.js';
import type { Framework } from './framework.js';

const NO_SITES: CodeSites = { calls: () => [], decorators: () => [], assignments: () => [] };

function constantName(value: Expr): string | undefined {
  if (value[0] === 'symbol') return value[1];
  const holder = value[0] === 'member' ? constantName(value[1]) : undefined;
  return holder && `${holder}.${value[2]}`;
}

function stringOf(sites: CodeSites, argument: Argument | undefined): string | undefined {
  if (argument?.kind !== 'code') return argument?.kind === 'string' ? argument.value : undefined;
  const name = constantName(argument.value) ?? argument.text;
  const given = sites.assignments().find((assignment) => assignment.name === name)?.value;
  return given?.kind === 'string' ? given.value : undefined;
}

export function readWith(framework: Framework, language: string, path: string, facts: FileFacts): void {
  const { read, imports: pattern } = framework;
  if (!read) return;
  const isImported = !pattern || facts.imports.some(({ specifier }) => pattern.test(specifier));
  // Facts come from this file alone, so it is the linker that checks the manifest.
  const dependency = isImported ? undefined : framework.dependency;
  if (!isImported && !dependency) return;
  const sites = facts.sites ?? NO_SITES;
  read({
    ...sites,
    path,
    language,
    symbols: facts.symbols,
    imports: facts.imports,
    stringOf: (argument) => stringOf(sites, argument),
    provide({ kind, name }, { from, line }) {
      facts.nodes.push({ role: 'provides', kind, name, from, line, dependency });
      facts.provides.push(providerEntry({ kind, name, from, dependency }));
    },
    consume({ kind, name }, { from, line }) {
      facts.nodes.push({ role: 'consumes', kind, name, from, line, dependency });
    },
    unknown: (unknown) => facts.unknowns.push({ ...unknown, dependency }),
  });
}

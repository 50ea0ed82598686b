// Providers and consumers of named things, such as events and jobs.

import { Edge, Flag } from '../../model/edges.js';
import { HOLE } from '../../model/traced.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import type { AddEdge, Placed, Prepare } from './placed.js';
import { addProvider } from './providers.js';

const patternOf = (name: string): RegExp => new RegExp(`^${name.split(HOLE).map(escapeRegExp).join('.*')}$`, 's');

const consumersAmong = (asked: readonly Placed[]): Placed<'consume'>[] =>
  asked.filter((statement) => statement.kind === 'consume');

export const joinNamed: Prepare = (statements, allAsked, addDeclared, { projectOf }) => {
  const byKind = new Map<string, Map<string, Placed<'provide'>[]>>();
  for (const statement of statements) {
    if (statement.kind !== 'provide') continue;
    const byName = getOrCreate(byKind, statement.node, () => new Map<string, Placed<'provide'>[]>());
    for (const name of statement.names) {
      pushTo(byName, name, statement);
      const node = { named: statement.node, name: name.replaceAll(HOLE, '*') };
      addProvider(addDeclared, statement.provider, node, statement);
    }
  }
  const withHoles = new Map(
    [...byKind].map(([kind, byName]) => [kind, [...byName.keys()].filter((name) => name.includes(HOLE))]),
  );

  /** A name with a hole meets every name that it could be. */
  const meet = (node: string, name: string): { names: string[]; providers: Placed<'provide'>[] } => {
    const byName = byKind.get(node) ?? new Map<string, Placed<'provide'>[]>();
    const pattern = name.includes(HOLE) ? patternOf(name) : undefined;
    const met = pattern ? [...byName.keys()].filter((other) => pattern.test(other)) : [name];
    const open = (withHoles.get(node) ?? []).filter(
      (other) => !met.includes(other) && (pattern || patternOf(other).test(name)),
    );
    const names = [...met, ...open];
    return { names, providers: names.flatMap((other) => byName.get(other) ?? []) };
  };

  // Two projects that each both send and serve a name are taken to have a channel each. If either has one side only, the
  // other side may be anywhere.
  const hasProjects = new Set(statements.map(({ file }) => projectOf(file))).size > 1;
  const isBeside = (one: Placed, other: Placed): boolean => projectOf(one.file) === projectOf(other.file);
  const askedAtHome = new Set(
    consumersAmong(hasProjects ? allAsked() : []).flatMap((consumer) =>
      consumer.names.flatMap((name) => meet(consumer.node, name).providers.filter((one) => isBeside(one, consumer))),
    ),
  );

  const joinConsumer = (statement: Placed<'consume'>, add: AddEdge): void => {
    const { file: path, from: symbol, line, node, isCertain } = statement;
    for (const name of statement.names) {
      const { names, providers: all } = meet(node, name);
      const isServedAtHome = hasProjects && all.some((one) => isBeside(one, statement));
      const providers = isServedAtHome ? all.filter((one) => isBeside(one, statement) || !askedAtHome.has(one)) : all;
      // Only the name ties the two together, and two buses may each have an event of that name.
      const isSure = isCertain && !name.includes(HOLE) && providers.length === 1 && statement.names.length === 1;
      const doubt = isSure ? 0 : Flag.possible;
      for (const other of providers.length > 0 ? names : [])
        add({ path, symbol }, { named: node, name: other.replaceAll(HOLE, '*') }, Edge.consumes | doubt, line);
      for (const { provider, isInline } of providers) {
        const kind = provider.symbol ? Edge.calls | (isInline ? Flag.inline : 0) : Edge.references;
        add({ path, symbol }, provider, kind | doubt, line);
      }
    }
  };
  return {
    answer(asked, add) {
      for (const consumer of consumersAmong(asked)) joinConsumer(consumer, add);
    },
    bearing: (asked) =>
      JSON.stringify(consumersAmong(hasProjects ? asked : []).map(({ node, names }) => [node, names])),
  };
};

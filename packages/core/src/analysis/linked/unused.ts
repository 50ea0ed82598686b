// What linked repositories use of the root, or may.

import { findColumn } from '../../index/columns.js';
import { findTable } from '../../index/table-targets.js';
import { writtenName } from '../../model/fields.js';
import { columnNamed } from '../../model/schema.js';
import { overridden } from '../openings/usage.js';
import { type Finding, hidden, possible, type UsedElsewhere, type Verdict } from '../unused/survey.js';
import { lostLinksOf, unseenUsers } from './doubts.js';
import { consumersOf } from './imports.js';
import { pathFromRoot } from './system.js';
import { sharersOf } from './tables.js';
import { nodeFinder, usersIn } from './users.js';
import type { View } from './view.js';

export function usedElsewhere(view: View): UsedElsewhere {
  const { system } = view;
  const { root } = system;
  const { snapshot } = root;
  const users = usersIn(view, root);
  const nodeAt = nodeFinder(root);
  const ties = [...users.byNode.values()].flat();
  const requested = new Set(ties.map(({ label, to }) => `${label} ${to.path}`));
  const consumers = consumersOf(view, root);
  const [lost] = lostLinksOf(root);

  const isUsedColumn = (whole: string): boolean => {
    const { table: name, column } = columnNamed(whole);
    return sharersOf(system).some(({ snapshot: other }) => {
      const table = findTable(other, name);
      return table !== undefined && findColumn(other, table.node, column) !== undefined;
    });
  };
  const isUsed = ({ kind, path, symbol }: Finding): boolean =>
    kind === 'route' ? requested.has(`${symbol} ${path}`) : kind === 'column' && isUsedColumn(symbol);
  const doubtOf = ({ kind, path, symbol }: Finding): Verdict | undefined => {
    // What its own file keeps to itself, no other repository can use.
    if (kind === 'declaration') return undefined;
    const gap = lost ?? unseenUsers(view, root, [path], users)[0];
    if (gap) return hidden(gap);
    const [site] = kind === 'member' ? users.byName(nodeAt({ path, symbol }) ?? 0, true) : [];
    const user = consumers.find(({ mount }) => mount === site?.user);
    if (site && user) return possible(`${pathFromRoot(system, user, site.path)}:${site.line} may use it`);
    const name = symbol ? writtenName(symbol) : (path.split('/').at(-1)?.split('.')[0] ?? '');
    for (const other of consumers) {
      const [mention] = other.snapshot.mentions.named(name);
      if (mention)
        return possible(`its name also stands at ${pathFromRoot(system, other, mention.path)}:${mention.line}`);
    }
    return undefined;
  };
  return {
    files: new Set(ties.flatMap(({ to }) => snapshot.byPath.get(to.path)?.id ?? [])),
    has: (node) =>
      [...snapshot.graph().withMembers(node), ...overridden(snapshot, node)].some((one) => users.byNode.has(one)),
    review(finding) {
      if (isUsed(finding)) return undefined;
      const doubt = finding.confidence === 'exact' ? doubtOf(finding) : undefined;
      return { ...finding, ...doubt };
    },
  };
}

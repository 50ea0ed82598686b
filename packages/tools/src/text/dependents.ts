// The dependents of an answer: the nearest by name, and the far ones by their folders.
import type { Dependent, Impact } from '@cograph/core';
import { type Group, grouped, some } from './data.js';
import { clean, type List, list, styleOf, type TextOptions } from './page.js';
import { wiringAmong, wiringList } from './wiring.js';

/** Up to this many, those that are further away have rows too. */
const FEW_TRANSITIVE = 8;
const MAX_NAMED = 40;
/** Where not all direct ones can be named anyway, a sample says as much as a long list. */
const SAMPLE = 12;
const MAX_FOLDERS = 4;
const FOLD_FROM = 3;

function marksOf({ isTest, typeOnly, confidence }: Dependent): string {
  const marks = [isTest && 'test', typeOnly && 'types only', confidence === 'possible' && 'possible'].filter(Boolean);
  return marks.length > 0 ? ` [${marks.join(', ')}]` : '';
}

/** `calls src/cart.ts#total`: the phrase without who does it and where. */
const deedOf = ({ via, step: { symbol } }: Dependent): string =>
  (symbol && via.startsWith(`${symbol} `) ? via.slice(symbol.length + 1) : via).replace(/ \(line \d+\)$/, '');

const likeness = (one: Dependent): string => `${one.depth}${marksOf(one)} ${deedOf(one)}`;

function mainFolders(dependents: readonly Dependent[]): string {
  const folderOf = ({ path }: Dependent): string => path.split('/').slice(0, -1).slice(0, 2).join('/') || '.';
  const folders = grouped(dependents, folderOf).sort((a, b) => b.length - a.length);
  const counted = folders.map((group) => `${group.length} in ${folderOf(group[0])}`);
  return clean(some(counted, MAX_FOLDERS).replace(/ and \d+ more$/, ', …'));
}

function dependentList(dependents: Dependent[], options: TextOptions): Pick<List<Dependent>, 'line' | 'digest'> {
  const { dim } = styleOf(options);
  const counts = new Map(grouped(dependents, ({ depth }) => `${depth}`).map((all) => [all[0].depth, all.length]));
  const heading = ({ depth }: Dependent, previous?: Dependent): string =>
    depth === previous?.depth
      ? ''
      : `  ${depth === 1 ? 'Direct' : `Transitive, depth ${depth}`} (${counts.get(depth)})\n`;
  const row = (one: Dependent): string => `    ${clean(one.path)}${marksOf(one)}  ${dim(clean(one.via))}`;
  const folded = (alike: Group<Dependent>): string => {
    const places = alike.map(({ path, step }) => clean(`${path}:${step.line}`)).join(', ');
    return `    ${places}${marksOf(alike[0])}  ${dim(clean(`each ${deedOf(alike[0])}`))}`;
  };

  const direct = counts.get(1) ?? 0;
  const isFew = dependents.length - direct <= FEW_TRANSITIVE;
  const near = isFew ? dependents : dependents.slice(0, direct + FEW_TRANSITIVE / 2);
  const named = near.slice(0, direct > MAX_NAMED ? SAMPLE : MAX_NAMED);
  const runs = grouped(named, likeness).flatMap((alike): Group<Dependent>[] =>
    alike.length >= FOLD_FROM ? [alike] : alike.map((one) => [one]),
  );
  const rows = runs.map((run, at) => ({
    text: heading(run[0], runs[at - 1]?.[0]) + (run.length > 1 ? folded(run) : row(run[0])),
    items: run.length,
  }));
  return {
    line: (one, before) => heading(one, before) + row(one),
    digest: { rows, rest: mainFolders(dependents.slice(named.length)) },
  };
}

export function dependentLists({ dependents: listed, totals, complete, linked }: Impact, options: TextOptions): List[] {
  const wiring = wiringAmong(listed);
  // Those that fold into one row stand together, so that the offset of the rest is true.
  const dependents = grouped(
    listed.filter((dependent) => !wiring.has(dependent)),
    likeness,
  ).flat();
  const beyond = totals.dependents - listed.length;
  const none = beyond > 0 ? `${beyond} beyond the depth limit, and those that set it up` : 'only those that set it up';
  const users = list<Dependent>({
    name: 'dependents',
    title: beyond > 0 ? `Dependents, without the ${beyond} beyond the depth limit` : 'Dependents',
    items: dependents,
    weight: 6,
    empty: `Dependents: ${wiring.size > 0 ? none : `none in ${linked.length > 0 ? 'this repository' : 'the graph'}`}.${complete ? '' : ' See the unknowns.'}`,
    ...dependentList(dependents, options),
  });
  return [users, wiringList([...wiring], options)];
}

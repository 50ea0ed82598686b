// GORM. A query's model is the type of what `Model` is given, or else of the value that it reads into or saves.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { BUILDS, type Chain, chainOf, GORM, isGormCall, linksNamed } from './chains.js';
import { MIGRATES, readMigration } from './migrations.js';
import { readModels } from './models.js';
import { checkNaming } from './naming.js';
import { endsChain, readQuery } from './queries.js';

/** A variable that is set in too many branches is no longer followed. The calls before it then stand for its beginning. */
function mended(chain: Chain, earlier: readonly Call[], used: ReadonlySet<string>): Chain {
  if (!chain.isBroken) return chain;
  const loose = earlier.map(({ value }) => value).filter(({ id }) => !used.has(id));
  return { ...chain, links: [...new Set([...chain.links, ...loose.reverse()])] };
}

function read(file: FrameworkFile): void {
  readModels(file);
  checkNaming(file);
  const isKnown = ({ name }: Call): boolean => endsChain(name) || BUILDS.test(name) || MIGRATES.test(name);
  const calls = file.calls.filter((call) => isKnown(call) && isGormCall(file, call));
  const builders = calls.filter(({ name }) => BUILDS.test(name));
  const used = new Set<string>();
  for (const call of calls.filter(({ name }) => !BUILDS.test(name))) {
    const earlier = builders.filter(({ from, line }) => from === call.from && line <= call.line);
    const chain = mended(chainOf(file, [call.value]), earlier, used);
    for (const { id } of chain.links) used.add(id);
    // `Raw` is read as any SQL is, and what `Row` or `Rows` gives is no longer a query.
    const isOther = linksNamed({ ...chain, links: chain.links.slice(1) }, /^(Raw|Exec|Rows?)$/).length > 0;
    if (MIGRATES.test(call.name)) readMigration(file, call);
    else if (!isOther) readQuery(file, call, chain);
  }
  // What is left is a subquery, or a query that other code ends.
  const loose = builders
    .filter(({ value }) => !used.has(value.id))
    .map((call) => ({ call, chain: chainOf(file, [call.value]) }));
  const inner = new Set(loose.flatMap(({ chain }) => chain.links.slice(1).map(({ id }) => id)));
  for (const { call, chain } of loose)
    if (!inner.has(call.value.id) && linksNamed(chain, /^Association$/).length === 0) readQuery(file, call, chain);
}

export const gorm: Framework = {
  name: 'GORM',
  readsData:
    'Structs that queries name, with tags, `TableName`, embedding, associations, soft deletes and hooks. Chains with their SQL fragments and scopes, `Association`, `AutoMigrate` and the migrator; `jinzhu/gorm` too.',
  languages: ['Go'],
  imports: GORM,
  dependencies: ['gorm.io/gorm', 'github.com/jinzhu/gorm'],
  read,
  isInert: ({ module, name }) =>
    /^(gorm\.io|github\.com\/jinzhu)\/gorm(\/clause)?$/.test(module) &&
    !/\b(Register\w*|Use|Callback|Config|Open)\b/.test(name),
};

// Compares `unused` with knip's report: npm run bench -- impact/unused-knip <checkout> <knip.json> [--folder web] [--show]
// The report is that of `knip --reporter json --include files,exports,types,classMembers,enumMembers`. --folder is
// where knip ran. --show lists each difference.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../packages/core/dist/index.js';
import { printTable } from '../support/scores.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { folder: { type: 'string', default: '' }, show: { type: 'boolean' } },
});
if (positionals.length !== 2) {
  console.error("Give a checkout and knip's report in JSON.");
  process.exit(1);
}

function knipFindings({ files = [], issues }) {
  const at = (file) => posix.join(values.folder, file);
  const members = (file, byOwner = {}, kind) =>
    Object.entries(byOwner).flatMap(([owner, all]) =>
      all.map(({ name, line }) => ({ kind, path: at(file), symbol: `${owner}.${name}`, line })),
    );
  return [
    ...files.map((file) => ({ kind: 'file', path: at(file), symbol: '' })),
    ...issues.flatMap(({ file, exports = [], types = [], classMembers, enumMembers }) => [
      ...[...exports, ...types].map(({ name, line }) => ({ kind: 'export', path: at(file), symbol: name, line })),
      ...members(file, classMembers, 'member'),
      ...members(file, enumMembers, 'enum member'),
    ]),
  ];
}

/** knip knows a default export as `default`, and we by the name of its declaration. */
function isSame(ours, theirs) {
  if (ours.path !== theirs.path) return false;
  if (theirs.symbol !== 'default' || ours.symbol === '') return ours.symbol === theirs.symbol;
  const text = readFileSync(posix.join(positionals[0], ours.path), 'utf8').split('\n')[theirs.line - 1];
  return ours.symbol === 'default' || text.match(/[\w$]+/g).includes(ours.symbol);
}

const project = await openProject({ root: positionals[0] });
const { unused } = await project.unused(values.folder);
await project.close();
const ours = unused.filter(({ kind, path }) => kind !== 'route' && kind !== 'column' && /\.[cm]?[jt]sx?$/.test(path));
const theirs = knipFindings(JSON.parse(readFileSync(positionals[1], 'utf8')));
const kindOf = ({ kind }) => (kind === 'needless_export' ? 'export' : kind);

const rows = [];
for (const kind of ['file', 'export', 'declaration', 'member', 'enum member']) {
  const own = ours.filter((one) => kindOf(one) === kind);
  const onlyOurs = own.filter((one) => !theirs.some((other) => isSame(one, other)));
  const onlyTheirs = theirs.filter((other) => other.kind === kind && !ours.some((one) => isSame(one, other)));
  const exact = (all) => all.filter(({ confidence }) => confidence === 'exact').length;
  const counts = [own.length - onlyOurs.length, exact(own) - exact(onlyOurs), onlyOurs.length, exact(onlyOurs)];
  rows.push([kind, ...[...counts, onlyTheirs.length].map(String)]);
  if (!values.show) continue;
  for (const { path, symbol, confidence, reason } of onlyOurs)
    console.log(`cograph ${kind} ${path}#${symbol} ${confidence}: ${reason}`);
  for (const { path, symbol, line = 1 } of onlyTheirs) console.log(`knip ${kind} ${path}#${symbol}:${line}`);
}
printTable(['Kind', 'Both', 'Of those exact', 'Only cograph', 'Of those exact', 'Only knip'], rows);

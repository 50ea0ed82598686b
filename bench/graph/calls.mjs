// Scores cross-file calls against the type checker: npm run bench -- graph/calls <checkout>… [--precise] [--show]
import { openProject } from '../../packages/core/dist/index.js';
import { callSites } from './oracles/call-sites.mjs';
import { percent } from './oracles/compiler.mjs';

const lastName = (symbol) => symbol.slice(symbol.lastIndexOf('.') + 1);

async function score(path, { precise, show }) {
  const project = await openProject({ root: path });
  const graph = await project.graph({ precise });
  await project.close();
  const sites = await callSites(project.root, graph);
  const own = new Set(graph.files);
  const byLine = new Map();
  for (const site of sites)
    byLine.set(`${site.from}:${site.line}`, [...(byLine.get(`${site.from}:${site.line}`) ?? []), site]);
  const keyOf = ({ from, line, to, symbol }) => `${from}:${line} ${to}#${lastName(symbol)}`;
  const exact = graph.calls.filter(({ from, to, confidence }) => confidence === 'exact' && from !== to);

  const wrong = [];
  let judged = 0;
  for (const call of exact) {
    const here = byLine.get(`${call.from}:${call.line}`) ?? [];
    const name = lastName(call.symbol);
    const isRight = here.some((site) =>
      [...site.targets, ...site.behind].some((to) => to.path === call.to && to.name === name),
    );
    // Where the checker sees `any`, for want of a package's types, it has no verdict.
    const isBlind = here.length === 0 || here.some(({ text, targets }) => text === name && targets.length === 0);
    if (isRight || !isBlind) judged++;
    if (!isRight && !isBlind) wrong.push(`wrong ${call.from}:${call.line} ${call.to}#${call.symbol}`);
  }

  const missed = [];
  const [found, listed] = [new Set(exact.map(keyOf)), new Set(graph.calls.map(keyOf))];
  const recall = (category) => {
    const wanted = sites.filter(
      ({ from, targets }) =>
        targets.length > 0 && targets.every((to) => to.category === category && to.path !== from && own.has(to.path)),
    );
    const isIn =
      (calls) =>
      ({ from, line, targets }) =>
        targets.some((to) => calls.has(`${from}:${line} ${to.path}#${to.name}`));
    const lost = wanted.filter((site) => !isIn(found)(site));
    missed.push(
      ...lost.map(({ from, line, targets: [to] }) => `missed ${category} ${from}:${line} ${to.path}#${to.name}`),
    );
    return `${percent(wanted.length - lost.length, wanted.length)} exact, ${percent(wanted.filter(isIn(listed)).length, wanted.length)} with possible`;
  };
  console.log(
    `${path}\n  exact precision ${percent(judged - wrong.length, judged)}, ${exact.length - judged} not judged`,
  );
  console.log(`  functions and classes ${recall('function')}\n  methods ${recall('method')}`);
  if (show) console.log([...wrong, ...missed].join('\n'));
}

const args = process.argv.slice(2);
const flags = { precise: args.includes('--precise'), show: args.includes('--show') };
for (const path of args.filter((arg) => !arg.startsWith('--'))) await score(path, flags);

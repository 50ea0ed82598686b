// How a checkout's source files spread over the risk levels: npm run bench -- impact/risk <checkout>… [--show]
import { openProject, RISK_LEVELS } from '../../packages/core/dist/index.js';

const args = process.argv.slice(2);
for (const root of args.filter((arg) => !arg.startsWith('--'))) {
  const project = await openProject({ root, watch: true });
  const counts = Object.fromEntries(RISK_LEVELS.map((level) => [level, 0]));
  const { files } = await project.graph();
  for (const file of files) {
    const { risk, totals, tests } = await project.blast(file, { depth: 1 });
    counts[risk.level]++;
    if (args.includes('--show')) console.log(risk.score, file, totals.direct, totals.dependents, tests.length);
  }
  await project.close();
  console.log(
    root,
    RISK_LEVELS.map((level) => `${level} ${((100 * counts[level]) / files.length).toFixed(1)}%`).join(', '),
  );
}

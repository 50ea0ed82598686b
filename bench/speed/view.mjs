// How long `cograph view` takes to write its page, and Chromium to draw it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launchChromium } from '../../apps/cli/browser-test/chromium.mjs';

const RUNS = 5;
const CLI = fileURLToPath(new URL('../../apps/cli/dist/main.js', import.meta.url));
const [root, ...target] = process.argv.slice(2);
if (!root) throw new Error('Usage: npm run bench -- speed/view <project> [target]');

const folder = mkdtempSync(join(tmpdir(), 'cograph-view-'));
const out = join(folder, 'view.html');

function write() {
  const start = performance.now();
  execFileSync(process.execPath, [CLI, 'view', ...target, '--root', root, '--no-open', '--out', out]);
  return performance.now() - start;
}

/** From navigation to the second frame after load, by which Cytoscape has painted. */
async function draw(browser) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(pathToFileURL(out).href);
  const wall = await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now())))),
  );
  const { metrics } = await devtools.send('Performance.getMetrics');
  await page.close();
  return { wall, cpu: metrics.find(({ name }) => name === 'TaskDuration').value * 1000 };
}

write();
const browser = await launchChromium();
const runs = [];
for (let run = 0; run < RUNS; run++) runs.push({ write: write(), ...(await draw(browser)) });
await browser.close();
const median = (key) => Math.round(runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1]);
console.log(`page ${Math.round(statSync(out).size / 1000)} kB; medians of ${RUNS}:`);
console.log(`write ${median('write')} ms, draw ${median('wall')} ms (${median('cpu')} ms of the page's thread)`);
rmSync(folder, { recursive: true });

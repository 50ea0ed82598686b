// A coverage provider for Vitest, which loads it in its main process and in each worker.
// It has no static import: after `vi.resetModules()` it is loaded again, and would be given the test's mocks.
const WATCHER = Symbol.for('cograph.watcher');
const NODE_POOLS = ['threads', 'forks', 'vmThreads', 'vmForks'];

async function loadCollector() {
  const { createRequire } = await import('node:module');
  return createRequire(import.meta.url)('./collector.cjs');
}

function prepare(project, folder) {
  const { config } = project;
  // A browser, or a pool such as Cloudflare's, has no inspector to ask.
  if (config.browser?.enabled || !NODE_POOLS.includes(config.pool)) {
    config.coverage = { ...config.coverage, enabled: false };
    return;
  }
  // For an environment such as jsdom, Vite loads no file from outside the project.
  (project.vite ?? project.server).config.server.fs.allow.push(folder);
  // A shared module would hide from one test file what it worked out for another.
  config.isolate = true;
  for (const pool of ['threads', 'forks']) if (config.poolOptions?.[pool]) config.poolOptions[pool].isolate = true;
}

async function getProvider() {
  const { folder, save } = await loadCollector();
  const watched = new Set();
  let vitest;
  return {
    name: 'cograph',
    initialize(context) {
      vitest = context;
      for (const project of vitest.projects) prepare(project, folder);
    },
    resolveOptions: () => ({ ...vitest.config.coverage, reporter: [] }),
    clean() {},
    onAfterSuiteRun({ coverage, testFiles = [], projectName }) {
      for (const file of vitest.state.getFiles()) {
        if (!testFiles.includes(file.name) || (file.projectName || '') !== (projectName || '')) continue;
        watched.add(file.id);
        save(file.filepath, coverage);
      }
    },
    generateCoverage() {
      for (const { id, filepath } of vitest.state.getFiles()) if (!watched.has(id)) save(filepath);
    },
    reportCoverage() {},
  };
}

export default {
  getProvider,
  async startCoverage() {
    globalThis[WATCHER] ??= (await loadCollector()).start();
  },
  takeCoverage: () => globalThis[WATCHER]?.take(),
  stopCoverage() {
    globalThis[WATCHER]?.stop();
    delete globalThis[WATCHER];
  },
};

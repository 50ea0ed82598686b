// The layers of docs/architecture.md. `npm run lint` checks them.
const CORE = '^packages/core/src/';

/** Each of core's folders imports only from those before it. */
const CORE_ORDER = [
  'api/types',
  'support',
  'model',
  'files',
  'linked',
  'languages',
  'frameworks',
  'link',
  'index',
  'search',
  'memory',
  'analysis',
  'api',
];

/** Likewise for the packages. */
const PACKAGE_ORDER = ['core', 'viewer', 'tools', 'mcp'];

/** Libraries that only one place may import. */
const CONFINED = [
  {
    name: 'mcp-sdk',
    library: '@modelcontextprotocol/',
    to: '^packages/mcp/',
    why: 'Its successor must be a change to one package.',
  },
  {
    name: 'terminal',
    library: '(commander|@clack/prompts|picocolors)(/|$)',
    to: '^apps/cli/',
    why: 'Nothing else knows of terminals.',
  },
  {
    name: 'postgres',
    library: '(@types/)?pg(/|$)',
    to: `${CORE}memory/remotes/postgres/`,
    why: 'It is loaded only for a team store.',
  },
  {
    name: 'sqlite',
    library: 'better-sqlite3(/|$)',
    to: `${CORE}support/sqlite-drivers/`,
    why: 'Other runtimes use other drivers.',
  },
];

const inCore = (folders) => `${CORE}(${folders.join('|')})/`;
/** A package is reached by its name or, once it is built, by its folder. */
const inPackages = (names) => `^(@cograph|packages)/(${names.join('|')})(/|$)`;
const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...CORE_ORDER.slice(0, -1).map((folder, at) =>
      rule(
        'core-order',
        `The order is ${CORE_ORDER.join(', ')}.`,
        { path: inCore([folder]) },
        { path: `${inCore(CORE_ORDER.slice(at + 1))}|${CORE}[^/]+$`, pathNot: inCore(['api/types']) },
      ),
    ),
    rule(
      'core-folder',
      'Give a new folder its place in CORE_ORDER.',
      { path: `${CORE}[^/]+/`, pathNot: inCore(CORE_ORDER) },
      {},
    ),
    rule(
      'link-is-neutral',
      'The linker is handed what it needs of a language or a framework.',
      { path: inCore(['link']) },
      { path: inCore(['languages', 'frameworks']) },
    ),
    rule(
      'frameworks-are-plug-ins',
      'Only frameworks/list.ts names a framework.',
      { path: CORE, pathNot: inCore(['frameworks']) },
      { path: `${CORE}frameworks/[^/]+/` },
    ),
    rule(
      'analysis-sees-snapshots',
      'Ask the Snapshot, not the database.',
      { path: inCore(['link', 'analysis', 'api']), pathNot: `${CORE}api/deprecated\\.ts$` },
      { path: `${CORE}support/sqlite` },
    ),
    ...PACKAGE_ORDER.slice(0, -1).map((name, at) =>
      rule(
        'package-order',
        `The order is ${PACKAGE_ORDER.join(', ')}.`,
        { path: `^packages/${name}/` },
        { path: inPackages(PACKAGE_ORDER.slice(at + 1)) },
      ),
    ),
    rule(
      'own-package',
      'Import another package by its name.',
      { path: '^((?:packages|apps)/[^/]+)/' },
      { path: '^(packages|apps)/[^/]+/src/', pathNot: '^$1/' },
    ),
    ...CONFINED.map(({ name, library, to, why }) =>
      rule(`confined-${name}`, why, { pathNot: to }, { path: `(^|node_modules/)${library}` }),
    ),
    // The native checker is an optional extra. Listed as a peer, it would clash with a project's own TypeScript.
    rule(
      'listed',
      'List it in the package’s package.json.',
      { pathNot: '/checker/native\\.ts$' },
      { dependencyTypes: ['npm-no-pkg', 'npm-unknown'] },
    ),
  ],
  options: {
    // The compiler of TypeScript 7 has no API to parse with.
    parser: 'swc',
    doNotFollow: { path: '(^|/)(node_modules|dist)/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeFolder, makeRepo, writeFiles } from '#test/folders.js';
import { callersOf, dependentsOf, gapsIn, importsOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { seedOf } from '#test/seeds.js';

const json = JSON.stringify;
const X = 'export const x = () => 1;';
const using = (specifier: string) => `import { x } from '${specifier}'; export const use = () => x();`;
const reasonsFor = async (project, target: string) => gapsIn(await project.blast(target)).map(({ reason }) => reason);

// Each is a package of one monorepo, in which the specifier means that package's own `src/lib/a.js`.
const FORMS: [config: string, text: string, specifier: string][] = [
  [
    'vite.config.ts',
    `import { resolve as r } from 'node:path'; export default defineConfig({ resolve: { alias: { '@': r(__dirname, 'src') } } });`,
    '@/lib/a',
  ],
  [
    'vite.config.js',
    `import { fileURLToPath, URL } from 'url'; export default ({ mode }) => ({ resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } });`,
    '@/lib/a',
  ],
  [
    'vite.config.mts',
    `export default { resolve: { alias: [{ find: /^~(.*)$/, replacement: path.join(import.meta.dirname, 'src/$1') }] } };`,
    '~lib/a',
  ],
  [
    'vite.config.ts',
    `const src = new URL('./src/', import.meta.url).pathname; export default { resolve: { alias: { '~/': src } } };`,
    '~/lib/a',
  ],
  ['vite.config.ts', `export default { root: 'src', resolve: { alias: { '@': '/lib' } } };`, '@/a'],
  ['vite.config.ts', 'export default {};', '/src/lib/a.js'],
  [
    'vite.config.ts',
    `const alias = Object.fromEntries(['lib'].map((name) => [\`@\${name}\`, path.resolve('src', name)])); export default { resolve: { alias } };`,
    '@lib/a',
  ],
  [
    'vite.config.ts',
    `const all = { one: './src/lib/a.js' }; export default { test: { alias: Object.entries(all).map(([find, replacement]) => ({ find, replacement })) } };`,
    'one',
  ],
  [
    'vitest.config.ts',
    `const alias = {}; if (process.env.A) alias['one'] = \`\${process.cwd()}/src/lib/a\`; export default { resolve: { alias } };`,
    'one',
  ],
  [
    'webpack.config.js',
    `module.exports = { resolve: { alias: { one$: __dirname + '/src/lib/a.js', one: 'other' } } };`,
    'one',
  ],
  ['webpack.config.js', `module.exports = { resolve: { alias: { '@': '/src', '@ui': '@/lib' } } };`, '@ui/a'],
  [
    'webpack.config.js',
    `module.exports = { resolve: { alias: [{ name: 'Lib', alias: require('path').resolve('src/lib') }] } };`,
    'Lib/a',
  ],
  [
    'webpack.config.js',
    `const { join } = require('path'); module.exports = { resolve: { modules: [join(__dirname, 'src'), 'node_modules'] } };`,
    'lib/a',
  ],
  [
    'build/webpack.base.conf.js',
    `function at(dir) { return path.join(__dirname, '..', dir); } module.exports = { resolve: { alias: { '@': at('src') } } };`,
    '@/lib/a',
  ],
  ['webpack.mix.js', `mix.alias({ '@': path.join(__dirname, 'src') });`, '@/lib/a'],
  [
    'vue.config.js',
    `const at = (...parts) => path.resolve(__dirname, ...parts); module.exports = { chainWebpack(c) { c.resolve.alias.set('a', at('b')).set('lib', at('src', 'lib')); } };`,
    'lib/a',
  ],
  ['vue.config.js', 'module.exports = {};', '@/lib/a'],
  ['package.json', json({ devDependencies: { '@vue/cli-service': '5' } }), '@/lib/a'],
  [
    'next.config.js',
    `module.exports = { webpack(c) { c.resolve.alias = { ...c.resolve.alias, lib: path.resolve('src/lib') }; return c; } };`,
    'lib/a',
  ],
  [
    'next.config.mjs',
    `export default { webpack(c) { Object.assign(c.resolve.alias, { one: require.resolve('./src/lib/a') }); } };`,
    'one',
  ],
  [
    'next.config.ts',
    `export default { webpack(c) { const { alias } = c.resolve; alias.one = path.resolve('src/lib/a'); } };`,
    'one',
  ],
  ['next.config.ts', `export default { turbopack: { resolveAlias: { one: { browser: './src/lib/a.js' } } } };`, 'one'],
  [
    'jest.config.js',
    String.raw`module.exports = { moduleNameMapper: { '^@/(.*)\\.js$': '<rootDir>/src/$1' } };`,
    '@/lib/a.js',
  ],
  ['jest.config.cjs', `module.exports = { moduleNameMapper: { '@/(.*)': '<rootDir>src/$1' } };`, '@/lib/a'],
  [
    'vite.config.js',
    `const here = new URL('.', import.meta.url).pathname; export default { resolve: { alias: { '@': here + 'src' } } };`,
    '@/lib/a',
  ],
  [
    'vite.config.js',
    `const __dirname = path.dirname(url.fileURLToPath(import.meta.url)); export default { resolve: { alias: { '~': __dirname } } };`,
    '~/src/lib/a',
  ],
  ['jest.config.ts', `export default { moduleDirectories: ['node_modules', 'src'] };`, 'lib/a'],
  ['jest.config.json', `\ufeff{ "modulePaths": ["<rootDir>/src/lib"] }\r\n`, 'a'],
  [
    'test/jest-e2e.json',
    json({ rootDir: '..', moduleNameMapper: { '^one$': ['<rootDir>/gone', '<rootDir>/src/lib/a'] } }),
    'one',
  ],
  [
    'package.json',
    json({ jest: { rootDir: 'src', moduleNameMapper: { '^@lib(|/.*)$': '<rootDir>/lib/$1' } } }),
    '@lib/a',
  ],
  ['package.json', json({ _moduleAliases: { '@lib': 'src/lib' } }), '@lib/a'],
  ['craco.config.js', `module.exports = { webpack: { alias: { '@': path.resolve(__dirname, 'src') } } };`, '@/lib/a'],
  [
    'config-overrides.js',
    `module.exports = override(addWebpackAlias({ ['@']: path.resolve(__dirname, 'src') }));`,
    '@/lib/a',
  ],
  [
    'rollup.config.mjs',
    `export default { plugins: [alias({ entries: [{ find: 'lib', replacement: 'src/lib' }] })] };`,
    'lib/a',
  ],
  ['svelte.config.js', `export default { kit: { alias: { '$parts/*': 'src/lib/*' } } };`, '$parts/a'],
  ['nuxt.config.ts', `export default defineNuxtConfig({ srcDir: 'src' });`, '~/lib/a'],
  ['astro.config.mjs', `export default { vite: { resolve: { alias: { '@': '/src' } } } };`, '@/lib/a'],
  ['.babelrc', json({ plugins: [['module-resolver', { alias: { '^@l/(.+)': './src/lib/\\1' } }]] }), '@l/a'],
  ['babel.config.js', `module.exports = () => ({ plugins: [['module-resolver', { root: ['./src'] }]] });`, 'lib/a'],
];

test('the usual forms of each tool are read, each for its own package', async () => {
  const packages = FORMS.map(([config, text, specifier], at) => ({
    [`p${at}/package.json`]: '{}',
    [`p${at}/${config}`]: text,
    [`p${at}/src/lib/a.js`]: X,
    [`p${at}/src/app/main.js`]: using(specifier),
  }));
  const project = await projectOf(
    Object.assign({ 'bare/package.json': '{}', 'bare/main.js': using('@/lib/a') }, ...packages),
  );
  const { imports, calls } = await project.graph();
  for (const [at, [, text]] of FORMS.entries()) {
    const from = `p${at}/src/app/main.js`;
    expect
      .soft(
        imports.filter((edge) => edge.from === from).map(({ to }) => to),
        text,
      )
      .toEqual([`p${at}/src/lib/a.js`]);
    expect
      .soft(
        calls.filter((edge) => edge.from === from),
        text,
      )
      .toMatchObject([{ symbol: 'x', confidence: 'exact' }]);
    expect.soft(gapsIn(await project.blast(from)), text).toEqual([]);
  }
  expect(await importsOf(project, 'bare/main.js')).toEqual([]);
});

describe('where several things may be meant', () => {
  test('a bundler replaces a package, by the first alias that fits, and under either condition', async () => {
    const project = await projectOf({
      'package.json': json({ dependencies: { log: '1' } }),
      'webpack.config.js': `module.exports = { resolve: { alias: {
        log$: path.resolve(prod ? 'quiet.js' : 'loud.js'), '@/old': path.resolve('new'),
        ...(prod && { '@/env': path.resolve('prod') }), '@': path.resolve('src'), ui: 'preact/compat' } } };`,
      ...Object.fromEntries(['quiet', 'loud', 'new', 'prod', 'src/old', 'src/env'].map((name) => [`${name}.js`, X])),
      'a.js': using('log'),
      'b.js': using('log/sub'),
      'c.js': using('@/old'),
      'd.js': using('@/env'),
    });
    const users = (...paths) => Promise.all(paths.map((path) => dependentsOf(project, path)));
    expect(await users('quiet.js', 'loud.js')).toEqual([['a.js'], ['a.js']]);
    expect(await users('new.js', 'src/old.js')).toEqual([['c.js'], []]);
    expect(await users('prod.js', 'src/env.js')).toEqual([['d.js'], ['d.js']]);
  });

  test('a mock or a stub is used beside the real module', async () => {
    const moduleNameMapper = {
      '\\.css$': '<rootDir>/mocks/style.js',
      '^(axios|@/api)$': '<rootDir>/mocks/net.js',
      '^@/(.*)$': '<rootDir>/src/$1',
    };
    const project = await projectOf({
      'package.json': json({ dependencies: { axios: '1' }, jest: { moduleNameMapper } }),
      'mocks/style.js': 'module.exports = { a: 1 };',
      'mocks/net.js': X,
      'src/api.js': X,
      'src/a.css': 'a {}',
      'src/near.js': "import './a.css';",
      'src/far.js': `import '@/a.css'; ${using('@/api')}`,
      'src/fetch.js': "import axios from 'axios'; export const get = () => axios.get('/');",
      'src/lost.js': "import '~/a.css';",
    });
    expect(await dependentsOf(project, 'src/a.css')).toEqual(['src/far.js', 'src/near.js']);
    expect(await reasonsFor(project, 'src/a.css')).toEqual([expect.stringContaining("'~/a.css'")]);
    expect(await dependentsOf(project, 'mocks/style.js')).toEqual(['src/far.js', 'src/lost.js', 'src/near.js']);
    expect(await callersOf(project, 'src/api.js#x')).toEqual(['src/far.js use']);
    expect(await dependentsOf(project, 'mocks/net.js')).toEqual(['src/far.js', 'src/fetch.js']);
    expect(json(await project.effects('src/fetch.js#get'))).toContain('network');
  });

  test('the config at the top of a monorepo speaks only where a package has no answer of its own', async () => {
    const project = await projectOf({
      'package.json': '{}',
      'vitest.config.ts': `export default { resolve: { alias: { '@': '/src' } } };`,
      'src/a.ts': X,
      'plain/package.json': '{}',
      'plain/main.ts': using('@/a'),
      'typed/package.json': '{}',
      'typed/tsconfig.json': json({ compilerOptions: { paths: { '@/*': ['./*'] } } }),
      'typed/a.ts': X,
      'typed/main.ts': using('@/a'),
      'apps/web/vite.config.ts': `export default { resolve: { alias: { '@': '/src' } } };`,
      'apps/web/src/a.ts': X,
      'apps/web/main.ts': using('@/a'),
    });
    expect(await dependentsOf(project, 'src/a.ts')).toEqual(['plain/main.ts']);
    expect(await dependentsOf(project, 'apps/web/src/a.ts')).toEqual(['apps/web/main.ts']);
  });
});

describe('what cannot be read', () => {
  const app = {
    'package.json': json({ dependencies: { log: '1' } }),
    'src/env.ts': X,
    'src/direct.ts': using('./env'),
    'src/shim.ts': X,
    'src/logger.ts': using('log'),
  };

  test.each([
    '{ settings: paths.env }',
    "require('./aliases')",
    '{ ...findAliases() }',
    'names.reduce((all, name) => ({ ...all, [name]: name }), {})',
  ])('an import that %s may explain is an unknown, and its tests are selected', async (alias) => {
    const project = await projectOf({
      ...app,
      'vite.config.ts': `export default { resolve: { alias: ${alias} } };`,
      'src/main.ts': using('settings'),
      'src/main.test.ts': "import './main';",
    });
    const { unknowns, tests, risk } = await project.blast('src/env.ts');
    expect(unknowns).toMatchObject([{ path: 'src/main.ts', reason: expect.stringContaining('vite.config.ts') }]);
    expect(tests).toEqual(['src/main.test.ts']);
    expect(risk.level).not.toBe('low');
  });

  test('with every import explained, only a file that nothing imports hears of the config', async () => {
    const project = await projectOf({ ...app, 'webpack.config.js': '\nexports.resolve = { alias: make() };' });
    expect((await project.blast('src/shim.ts')).unknowns).toMatchObject([{ path: 'webpack.config.js', line: 2 }]);
    expect(await reasonsFor(project, 'src/env.ts')).toEqual([]);
  });

  test('a name that the lock file has is a package, however large that file is', async () => {
    const lock = (name: string) => ({ 'yarn.lock': `${'#\n'.repeat(600_000)}${name}@^1:\n` });
    const root = makeFolder({ ...app, ...lock('env'), 'src/main.ts': using('env') });
    const project = await openAt(root);
    expect(await reasonsFor(project, 'src/env.ts')).toEqual([]);
    writeFiles(root, lock('other'));
    expect(await reasonsFor(project, 'src/env.ts')).toEqual([expect.stringContaining("imports 'env'")]);
  });

  test('a config that is endless or faulty still gives its other aliases', async () => {
    const project = await projectOf({
      ...app,
      'jest.config.js': `const loop = (a) => loop(a + a) + loop(a); const self = { ...self };
        module.exports = { moduleNameMapper: { '^one$': '<rootDir>/src/shim', '(': 'a', '^b$': loop('b'), ...self } };`,
      'src/main.ts': using('one'),
    });
    expect(await callersOf(project, 'src/shim.ts#x')).toEqual(['src/main.ts use']);
  });

  test.each(['@/money', '@money', 'Money', '~/money/index'])('%s is reported behind a barrel', async (specifier) => {
    const project = await projectOf({
      'money/index.ts': "export * from './inner';",
      'money/inner.ts': "export { x } from './round';",
      'money/round.ts': X,
      'cart.ts': using(specifier),
    });
    expect((await project.callers('money/round.ts#x')).unknowns).toMatchObject([{ path: 'cart.ts' }]);
    expect((await project.tests(['money/round.ts#x'])).unknowns).toMatchObject([{ path: 'cart.ts' }]);
  });
});

describe('editing a config', () => {
  const vite = (target: string) => `export default { resolve: { alias: { '@': '${target}' } } };`;
  const sources = { 'one/a.ts': X, 'two/a.ts': X, 'app/main.ts': `${using('@/a')} import.meta.glob('@/*.ts');` };

  test('links again only if its aliases changed, and a diff finds who used the old one', async () => {
    const root = makeRepo({ ...sources, 'vite.config.ts': vite('/one') });
    const project = await openAt(root);
    await project.index();
    writeFiles(root, { 'vite.config.ts': `\nconst port = 1;\n${vite('/one')}` });
    expect(await project.index()).toMatchObject({ changed: 1, linked: 1 });
    writeFiles(root, { 'vite.config.ts': vite('/two') });
    expect((await project.diff()).dependents).toMatchObject([{ path: 'app/main.ts' }]);
  });

  test('gives the graph of a fresh build', async () => {
    const edit = fc.constantFrom(
      ...['vite.config.ts', 'app/vite.config.ts'].flatMap((path) =>
        [vite('/one'), vite('../two'), 'export default { resolve: { alias: make() } };', null].map((text) => ({
          [path]: text,
        })),
      ),
      ...['package.json', 'app/package.json'].flatMap((path) =>
        ['{}', json({ jest: { moduleNameMapper: { '^@/(.*)': '<rootDir>/two/$1' } } }), null].map((text) => ({
          [path]: text,
        })),
      ),
      { 'one/a.ts': null },
      { 'one/a.ts': X },
    );
    const stateOf = async (project) => [await project.graph(), (await project.blast('two/a.ts')).unknowns];
    const property = fc.asyncProperty(fc.array(edit, { minLength: 2, maxLength: 5 }), async (edits) => {
      const root = makeFolder(sources);
      const project = await openAt(root);
      for (const files of edits) {
        await project.index();
        writeFiles(root, files);
      }
      expect(await stateOf(project)).toEqual(await stateOf(await projectOf(Object.assign({}, sources, ...edits))));
    });
    await fc.assert(property, { seed: seedOf(7), numRuns: 15 });
  });
});

describe('globs', () => {
  const pages = ['a.ts', 'b.ts', 'c.vue', 'deep/d.ts'];
  const CALLS: [call: string, matched: string][] = [
    ["import.meta.glob('@/pages/*.ts')", 'a.ts b.ts'],
    ["import.meta.glob('~/pages/**/*.{ts,vue}')", 'a.ts b.ts c.vue deep/d.ts'],
    ["import.meta.glob('#src/pages/*.vue')", 'c.vue'],
    ["import.meta.glob('/src/pages/*.vue')", 'c.vue'],
    ["import.meta.glob('**/d.ts')", 'deep/d.ts'],
    ["import.meta.glob(['./pages/**/*.ts', '!**/b.ts', '!@/pages/deep/*'])", 'a.ts'],
    ["import.meta.glob(['./*.ts', '!./a.ts'], { base: './pages' })", 'b.ts'],
    ["import.meta.glob('./*.ts', { base: '/src/pages/deep/' })", 'deep/d.ts'],
    ["require.context('@/pages', false, /\\.ts$/)", 'a.ts b.ts'],
    ["require.context('./pages/')", 'a.ts b.ts c.vue deep/d.ts'],
    ["import.meta.webpackContext('~/pages', { recursive: true, regExp: /^\\.\\/deep/ })", 'deep/d.ts'],
    ['(name) => import(`@/pages/${name}.ts`)', 'a.ts b.ts deep/d.ts'],
  ];

  test('follow aliases, the root, a base and what is left out', async () => {
    const project = await projectOf({
      'web/package.json': json({ imports: { '#src/*': './src/*' } }),
      'web/tsconfig.json': json({ compilerOptions: { paths: { '@/*': ['./src/*'] } } }),
      'web/vite.config.ts': `export default { resolve: { alias: { '~': '/src' } } };`,
      ...Object.fromEntries(pages.map((page) => [`web/src/pages/${page}`, X])),
      ...Object.fromEntries(CALLS.map(([call], at) => [`web/src/g${at}.js`, `export const all = ${call};`])),
    });
    const users = await Promise.all(pages.map((page) => dependentsOf(project, `web/src/pages/${page}`)));
    for (const [at, [call, matched]] of CALLS.entries())
      expect.soft(pages.filter((_, page) => users[page].includes(`web/src/g${at}.js`)).join(' '), call).toBe(matched);
    expect(await reasonsFor(project, 'web/src/pages/a.ts')).toEqual(['imports a computed path (@/pages/*.ts)']);
  });

  test.each(["import.meta.glob('@/pages/*.ts')", 'require.context(folder)'])('%s is an unknown', async (call) => {
    const project = await projectOf({ 'src/pages/a.ts': X, 'src/all.js': `export const all = ${call};` });
    expect((await project.blast('src/pages/a.ts')).unknowns).toMatchObject([{ path: 'src/all.js' }]);
  });
});

test.each([
  [{ aliases: { '@': null } }, '"aliases.@" must be a path or a list of paths, not null'],
  [{ aliases: { '@': [] } }, '"aliases.@"'],
  [{ aliases: { '@': ['src', 1] } }, '"aliases.@"'],
  [{ aliases: { '@': 'src/*' } }, 'a * that the alias lacks'],
  [{ aliases: { '': 'src' } }, 'the alias ""'],
  [{ aliases: { '*/*': 'src' } }, 'at most one *'],
  [{ aliases: null }, '"aliases" must map'],
  [{ ignore: null }, '"ignore" must be a list of strings, but has null'],
  [{ core: [['a']] }, '"core"'],
])('cograph.json is refused with %j', async (config, message) => {
  const index = async () => (await projectOf({ 'cograph.json': json(config) })).index();
  await expect(index()).rejects.toMatchObject({ code: 'INVALID_CONFIG', message: expect.stringContaining(message) });
});

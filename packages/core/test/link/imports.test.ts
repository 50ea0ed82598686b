import { expect, test } from 'vitest';
import { dependentsOf, importsOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const json = JSON.stringify;
const X = 'export const x = 1;';

test('every form of import is an edge, marked as written', async () => {
  const project = await projectOf({
    'main.ts': `import { x } from './a.js';
      import type { T } from './types';
      import { type U } from './more-types';
      import './styles.css';
      import data from './data.json';
      import legacy = require('./legacy');
      export * from './folder';
      const lazy = () => import('./lazy.mjs');
      const old = require('./old.cjs');
      type V = import('./third').V;
      // import './commented';
      const text = "import './quoted'";`,
    ...Object.fromEntries(
      'a.ts types.d.ts more-types.ts legacy.js folder/index.tsx lazy.mts old.cts third.ts commented.ts quoted.ts'
        .split(' ')
        .map((path) => [path, X]),
    ),
    'styles.css': 'a {}',
    'data.json': '{}',
  });
  const { imports } = await project.graph();
  expect(imports.map(({ to, typeOnly }) => (typeOnly ? `type ${to}` : to))).toEqual([
    'a.ts',
    'type types.d.ts',
    'type more-types.ts',
    'styles.css',
    'data.json',
    'legacy.js',
    'folder/index.tsx',
    'lazy.mts',
    'old.cts',
    'type third.ts',
  ]);
  expect(await dependentsOf(project, 'styles.css')).toEqual(['main.ts']);
});

test('each app has its own tsconfig, with comments, extends, baseUrl, paths and references', async () => {
  const project = await projectOf({
    'tsconfig.base.json':
      '\ufeff{ // shared\r\n "compilerOptions": { "paths": { "@lib/*": ["./gone/*", "./lib/*"], }, }, }',
    'lib/util.ts': X,
    'one/tsconfig.json': json({ extends: '../tsconfig.base' }),
    'one/main.ts': "import '@lib/util';",
    'two/tsconfig.json': json({
      extends: '../tsconfig.base.json',
      compilerOptions: { baseUrl: 'src', paths: { '@lib/*': ['own/*'] } },
    }),
    'two/src/main.ts': "import '@lib/util'; import 'plain';",
    'two/src/own/util.ts': X,
    'two/src/plain.ts': X,
    'three/tsconfig.json': json({
      files: [],
      references: [{ path: './tsconfig.node.json' }, { path: './tsconfig.app.json' }],
    }),
    'three/tsconfig.node.json': json({ include: ['tools'], compilerOptions: { paths: { '@/*': ['./tools/*'] } } }),
    'three/tsconfig.app.json': json({ include: ['src'], compilerOptions: { paths: { '@/*': ['./src/*'] } } }),
    'three/src/main.ts': "import '@/util';",
    'three/src/util.ts': X,
    'three/tools/util.ts': X,
    'four/jsconfig.json': json({ extends: 'preset/tsconfig.json' }),
    'four/node_modules/preset/tsconfig.json': json({ compilerOptions: { paths: { '~/*': ['${configDir}/app/*'] } } }),
    'four/main.js': "import '~/util';",
    'four/app/util.js': X,
  });
  expect(await importsOf(project, 'one/main.ts')).toEqual(['lib/util.ts']);
  expect(await importsOf(project, 'two/src/main.ts')).toEqual(['two/src/own/util.ts', 'two/src/plain.ts']);
  expect(await importsOf(project, 'three/src/main.ts')).toEqual(['three/src/util.ts']);
  expect(await importsOf(project, 'four/main.js')).toEqual(['four/app/util.js']);
});

test.each([
  ['pnpm', { 'pnpm-workspace.yaml': 'packages:\r\n  - "packages/*" # all\r\n' }],
  ['npm', { 'package.json': json({ workspaces: ['./packages/*'] }) }],
  ['yarn', { 'package.json': json({ workspaces: { packages: ['packages/**'] } }) }],
])('a %s workspace resolves to source with nothing installed or built', async (_, top) => {
  const exports = {
    '.': { types: './dist/index.d.ts', import: './dist/esm/index.mjs' },
    './parts/*': './dist/parts/*.js',
  };
  const project = await projectOf({
    ...top,
    'packages/ui/package.json': json({ name: '@acme/ui', exports }),
    'packages/ui/src/index.ts': X,
    'packages/ui/src/parts/button.tsx': X,
    'packages/old/package.json': json({ name: 'old', main: 'out/entry.js' }),
    'packages/old/tsconfig.json': json({ compilerOptions: { outDir: 'out', rootDir: 'code' } }),
    'packages/old/code/entry.ts': X,
    'packages/app/package.json': json({ name: 'app', imports: { '#db/*': './db/*.js' } }),
    'packages/app/db/client.ts': X,
    'packages/app/main.ts':
      "import '@acme/ui';\nimport '@acme/ui/parts/button';\nimport 'old';\nimport '#db/client';\nimport 'stray';",
    'examples/stray/package.json': json({ name: 'stray' }),
    'examples/stray/index.js': X,
  });
  expect(await importsOf(project, 'packages/app/main.ts')).toEqual([
    'packages/ui/src/index.ts',
    'packages/ui/src/parts/button.tsx',
    'packages/old/code/entry.ts',
    'packages/app/db/client.ts',
  ]);
});

test('JSX imports its runtime, by tsconfig or by pragma', async () => {
  const project = await projectOf({
    'tsconfig.json': json({
      compilerOptions: { jsx: 'react-jsx', jsxImportSource: 'ui', paths: { 'ui/*': ['./ui/*'] } },
    }),
    'ui/jsx-runtime.ts': 'export function jsx() {}',
    'other/jsx-runtime.ts': 'export function jsx() {}',
    'page.tsx': 'export const Page = () => <p />;',
    'pragma.tsx': '/** @jsxImportSource ./other */\nexport const Page = () => <></>;',
    'none.tsx': X,
  });
  expect(await dependentsOf(project, 'ui/jsx-runtime.ts#jsx')).toEqual(['page.tsx']);
  expect(await importsOf(project, 'pragma.tsx')).toEqual(['other/jsx-runtime.ts']);
});

test('Vue, Svelte and Astro files are read by their scripts, at their true lines', async () => {
  const project = await projectOf({
    'util.ts': 'export function format() {}',
    'Child.vue':
      '<template><p>{{ format() }}</p></template>\n<script setup lang="ts">\nimport { format } from "./util";\n</script>',
    'Parent.svelte':
      '<!-- <script>import "./ghost"</script> -->\n<script>\nimport Child from "./Child.vue";\n</script>\n<Child />',
    'page.astro': '---\nimport Parent from "./Parent.svelte";\n---\n<Parent />',
    'ghost.ts': X,
  });
  const { imports } = await project.graph();
  expect(imports.map(({ from, line, to }) => `${from}:${line} ${to}`)).toEqual([
    'Child.vue:3 util.ts',
    'Parent.svelte:3 Child.vue',
    'page.astro:2 Parent.svelte',
  ]);
  const { dependents, unknowns } = await project.blast('format');
  expect(dependents.map(({ path, depth }) => [path, depth])).toEqual([
    ['Child.vue', 1],
    ['Parent.svelte', 2],
    ['page.astro', 3],
  ]);
  expect(unknowns).toMatchObject([{ path: 'page.astro', code: 'unimported_export' }]);
});

test('an alias that only a bundler knows is an unknown until cograph.json names it', async () => {
  const files = { 'src/util.ts': X, 'src/main.ts': "import { x } from '@/util'; export const y = x;" };
  const blind = await (await projectOf(files)).blast('src/util.ts');
  expect(blind.unknowns).toMatchObject([
    { path: 'src/main.ts', line: 1, reason: expect.stringContaining('cograph.json') },
  ]);
  const project = await projectOf({ ...files, 'cograph.json': json({ aliases: { '@': 'src' } }) });
  expect(await dependentsOf(project, 'src/util.ts')).toEqual(['src/main.ts']);
});

test('the JavaScript behind a declaration file, a worker URL and a glob all count as used', async () => {
  const project = await projectOf({
    'lib.d.ts': 'export declare function run(): void;',
    'lib.js': 'export function run() {}',
    'worker.ts': X,
    'pages/home.ts': X,
    'locales/en.ts': X,
    'main.ts': `import { run } from './lib'; run();
      new Worker(new URL('./worker.ts', import.meta.url));
      import.meta.glob('./pages/*.ts');
      export const load = (name) => import(\`./locales/\${name}.js\`);`,
  });
  expect(await importsOf(project, 'main.ts')).toEqual(['lib.d.ts']);
  for (const path of ['lib.js', 'worker.ts', 'pages/home.ts', 'locales/en.ts'])
    expect(await dependentsOf(project, path)).toEqual(['main.ts']);
});

test('types are imported from doc comments, ambient modules and the declarations beside assets', async () => {
  const project = await projectOf({
    'types.d.ts': 'export interface T {}',
    'example.js': X,
    'look.css': 'a {}',
    'look.css.d.ts': 'export const a: string;',
    'main.js': `import './look.css';
      const glob = 'src/**/*.js', t = /** @type {import('./types.js').T} */ (1);
      /** Try import('./example.js').
       * @example await import('./example.js') */`,
    'ambient.d.ts': "declare module 'virtual' { import { T } from './types.ts'; export const t: T; }",
  });
  expect(await importsOf(project, 'main.js')).toEqual(['look.css.d.ts', 'types.d.ts']);
  expect(await dependentsOf(project, 'look.css')).toEqual(['main.js']);
  expect(await dependentsOf(project, 'types.d.ts')).toEqual(['ambient.d.ts', 'main.js']);
});

// Code that a test merely loads, or that runs in another program, does not select it.
import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const testsOf = async (files, target) => (await (await projectOf(files)).tests([target])).tests;
const using = (imports, code = '') => `import ${imports};\ntest('', () => { ${code} });`;
const VITEST = {
  'package.json': '{ "devDependencies": { "vitest": "4" } }',
  'vitest.config.ts': "export default { test: { setupFiles: ['./prepare.ts'] } };",
};

test('what a function hands to a framework is for the tests that run that function', async () => {
  const files = {
    'jobs.ts':
      "import { onTick } from 'some-clock';\nconst tick = () => 1;\nexport function start() { onTick(5, tick); }\nexport const name = 'a';",
    'main.ts': "import { start } from './jobs';\nstart();",
    'starts.test.ts': using("{ start } from './jobs'", 'start();'),
    'loads.test.ts': using("{ name } from './jobs'", 'name;'),
    'spawns.test.ts': using("{ execSync } from 'node:child_process'", 'execSync(process.env.APP);'),
  };
  expect(await testsOf(files, 'tick')).toEqual(['spawns.test.ts', 'starts.test.ts']);
  expect(await testsOf({ ...files, 'jobs.ts': `${files['jobs.ts']}\nonTick(9, tick);` }, 'tick')).toContain(
    'loads.test.ts',
  );
});

test('a screen that requests a route does not bring in the tests that load only what is around it', async () => {
  const files = {
    'server.ts': "import express from 'express';\nexport const app = express();\napp.get('/pins', () => 1);",
    'web/api.ts': "export const pins = () => fetch('/pins');",
    'shared/view.ts':
      "import { View } from 'some-ui';\nimport type * as api from '../web/api';\nexport class Page extends View { show(store: typeof api) { store.pins(); } }",
    'view.test.ts': using("'./shared/view'"),
    'screen.test.ts': `import './web/api';\n${using("'./shared/view'")}`,
  };
  expect(await testsOf(files, 'route:GET /pins')).toEqual(['screen.test.ts']);
});

test('an inline worker is for the tests that start it', async () => {
  const files = {
    'queue.ts':
      "import Queue from 'bull';\nexport const queue = new Queue('mail');\nexport const send = () => queue.add({});",
    'worker.ts':
      "import { queue } from './queue';\nconst deliver = () => 1;\nexport function work() { queue.process(() => deliver()); }",
    'main.ts': "import { work } from './worker';\nwork();",
    'sends.test.ts': using("{ send } from './queue'", 'send();'),
    'works.test.ts': using("{ work } from './worker'", 'work();'),
    'drives.test.ts': `import 'playwright';\n${using("{ send } from './queue'", 'send();')}`,
  };
  expect(await testsOf(files, 'deliver')).toEqual(['drives.test.ts', 'works.test.ts']);
});

test('a function in a file that the set-up only loads is for the tests that call it', async () => {
  const files = {
    ...VITEST,
    'prepare.ts': "import { open } from './db';\nopen();",
    'db.ts': 'export const open = () => 1;\nexport const find = () => 2;',
    'finds.test.ts': using("{ find } from './db'", 'find();'),
    'other.test.ts': using("'vitest'"),
  };
  expect(await testsOf(files, 'find')).toEqual(['finds.test.ts']);
  expect(await testsOf(files, 'open')).toEqual(['finds.test.ts', 'other.test.ts']);
});

test('a test may call, through its base, an object that only the set-up makes', async () => {
  const files = {
    ...VITEST,
    'prepare.ts':
      "import { Index } from './index-search';\nimport { registry } from './search';\nregistry.push(new Index());",
    'search.ts':
      'export abstract class Search { abstract find(): number; }\nexport const registry: Search[] = [];\nexport const find = (one: Search = registry[0]) => one.find();',
    'index-search.ts': "import { Search } from './search';\nexport class Index extends Search { find() { return 1; } }",
    'main.ts': "import './index-search';",
    'finds.test.ts': using("{ find } from './search'", 'find();'),
    'other.test.ts': using("'vitest'"),
  };
  expect(await testsOf(files, 'Index.find')).toEqual(['finds.test.ts']);
});

test('a file that is only called test is one, unless it is a module or a script', async () => {
  const use = (up) => `import { one } from '${up}one';\none();`;
  const files = {
    'one.ts': 'export const one = () => 1;',
    'test.ts': use('./'),
    'api/tests.ts': `${use('../')}\nexport const list = [];`,
    'scripts/test.ts': use('../'),
  };
  expect(await testsOf(files, 'one')).toEqual(['test.ts']);
});

test.each(['lib/rates.csv', 'lib/package.json'])(
  '%s is also for the tests of other packages that run its package',
  async (target) => {
    const files = {
      'lib/package.json': '{ "name": "lib" }',
      'lib/rates.csv': '1',
      'lib/rate.ts': 'export const rate = () => 1;',
      'app/package.json': '{}',
      'app/uses.test.ts': using("{ rate } from '../lib/rate'", 'rate();'),
      'app/other.test.ts': using("'vitest'"),
    };
    expect(await testsOf(files, target)).toEqual(['app/uses.test.ts']);
  },
);

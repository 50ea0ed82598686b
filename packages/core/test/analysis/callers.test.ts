import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const APP = {
  'package.json': '{"dependencies": {"express": "4"}}',
  'server/share.ts': 'export class Share { revoke() {} }',
  'server/job.ts': "import { Share } from './share'; export class Job { perform() { return new Share(); } }",
  'server/main.ts': `import express from 'express';
import { Share } from './share';
import { each } from '../shared/each';
const app = express();
app.post('/shares/revoke', (request) => { each([new Share()]); request.share.revoke(); });`,
  'shared/each.ts': 'export function each(all) { all[0].revoke(); }',
  'web/store.ts': `import { each } from '../shared/each';
export class Store { revoke() { each([]); return fetch('/shares/revoke', { method: 'POST' }); } }`,
  'web/button.ts': `import { Store } from './store';
export function click(context) { context.store.revoke(); context.action.perform(); return new Store(); }`,
};

const pathsOf = (places) => [...new Set(places.map(({ path }) => path))].sort();

test('a browser and its server do not possibly call each other’s methods, though shared code may call either', async () => {
  const project = await projectOf(APP);
  const callers = async (target) => pathsOf((await project.callers(target)).callers);
  expect(await callers('Share.revoke')).toEqual(['server/main.ts', 'shared/each.ts']);
  expect(await callers('Store.revoke')).toEqual(['shared/each.ts', 'web/button.ts']);
  expect(await callers('Job.perform')).toEqual([]);
  const { dependents } = await project.blast('Share.revoke', { depth: 1 });
  expect(pathsOf(dependents)).toEqual(['server/main.ts', 'shared/each.ts']);
});

test('tests and their helpers, which load both, do not make them one program', async () => {
  const project = await projectOf({
    ...APP,
    'vitest.config.ts': "export default { test: { setupFiles: ['./server/main.ts', './web/button.ts'] } };",
    'server/helper.ts': "import './share'; export const post = () => fetch('/shares/revoke', { method: 'POST' });",
    'server/share.test.ts': "import { post } from './helper'; post();",
  });
  expect(pathsOf((await project.callers('Share.revoke')).callers)).toEqual(['server/main.ts', 'shared/each.ts']);
});

test('they may where one program runs both', async () => {
  const project = await projectOf({ ...APP, 'render.ts': "import './server/main'; import './web/button';" });
  expect(pathsOf((await project.callers('Share.revoke')).callers)).toContain('web/button.ts');
});

test('the calls of a wrapped function are listed through its wrapper', async () => {
  const project = await projectOf({
    'move.ts': "import { traced } from 'tracing';\nfunction move(to) {}\nexport default traced(move);",
    'route.ts': "import move from './move';\nexport const run = () => move('here');",
  });
  expect((await project.callers('move.ts#move')).callers).toMatchObject([
    { path: 'move.ts', kind: 'references' },
    { path: 'route.ts', line: 2, through: 'default', confidence: 'possible' },
  ]);
});

test.each(['\n', '\r\n'])('a caller’s source is its whole call on one line, without secrets (%j)', async (end) => {
  const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const lines = ["import { send } from './send';", 'export function run() {', '  send(1, {', '    to: 2,', '  });'];
  const project = await projectOf({
    'send.ts': 'export function send(a, b) {}',
    'run.ts': [...lines, `  send('${key}');`, '}'].join(end),
  });
  const { callers } = await project.callers('send', { source: true });
  expect(callers.map(({ source }) => source)).toEqual(['send(1, { to: 2, });', "send('[secret]');"]);
});

test('a planned change that names only a table claims no narrowing', async () => {
  const project = await projectOf({
    'schema.sql': 'create table users (id int);',
    'cart.ts': 'export function total() {}\nexport function empty() {}',
  });
  expect((await project.blast('cart.ts', { change: 'Let users pay later' })).narrowedTo).toEqual([]);
  expect((await project.blast('cart.ts', { change: 'Round the total' })).narrowedTo).toEqual(['cart.ts#total']);
});

test('with sources come the declaration, and each other line that spells the name', async () => {
  const project = await projectOf({
    'models.py': 'class Profile:\n    team_limit = 2\n\ndef limit(profile: Profile):\n    return profile.team_limit\n',
    'admin.py': 'FIELDS = ("team_limit", "team_limits")\n',
    'page.html': '<p>{{ profile.team_limit }}</p>',
    'migrations/0001.py': 'add("team_limit")\n',
    'CHANGELOG.md': 'team_limit is new',
  });
  const { callers, declaration, occurrences = [] } = await project.callers('Profile.team_limit', { source: true });
  expect(declaration).toEqual({ path: 'models.py', line: 2, source: 'team_limit = 2' });
  const places = [...callers, ...occurrences].map(({ path, line }) => `${path}:${line}`);
  expect(places.sort()).toEqual(['admin.py:1', 'models.py:5', 'page.html:1']);
});

test('a line on which the name means something else is not among the other lines', async () => {
  const project = await projectOf({
    'go.mod': 'module shop\ngo 1.22\n',
    'pool/pool.go': 'package pool\ntype Pool struct{}\nfunc (p *Pool) Close() {}\n',
    'use/use.go': `package use
import ("database/sql"; "net/http"; "os")
type Door struct{}
func (d Door) Close() {}
func Run(db *sql.DB, door Door) {
  f, _ := os.Create("a")
  f.Close()
  f.Close()
  answer, _ := http.Get("a")
  defer answer.Body.Close()
  tx, _ := db.Begin()
  rows, _ := tx.Query("a")
  rows.Close()
  door.Close()
  f.Close(); byName("Close")
  byName("Close")
}
`,
  });
  const { callers, occurrences = [] } = await project.callers('Pool.Close', { source: true });
  expect(callers).toEqual([]);
  expect(occurrences.map(({ line }) => line)).toEqual([4, 15, 16]);
});

test('a diff lists the lines that still spell a name that is gone, unless they are broken or it is declared elsewhere', async () => {
  const check = (name) => `class Check:\n    def ${name}(self):\n        pass\n`;
  const root = makeRepo({
    'check.py': check('lock_and_delete'),
    'typed.py': 'from check import Check\n\ndef run():\n    Check().lock_and_delete()\n',
    'loose.py': 'def run(all):\n    for one in all:\n        one.lock_and_delete()\n',
  });
  const project = await openAt(root);
  writeFiles(root, { 'check.py': check('rename_and_delete') });
  const { broken, leftovers } = await project.diff();
  expect(broken).toMatchObject([{ path: 'typed.py', line: 4 }]);
  expect(leftovers).toEqual([{ path: 'loose.py', line: 3, source: 'one.lock_and_delete()' }]);
  writeFiles(root, { 'other.py': check('lock_and_delete') });
  expect((await project.diff()).leftovers).toEqual([]);
});

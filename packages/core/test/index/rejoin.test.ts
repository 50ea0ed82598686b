// Joined edges are moved, answered file by file or joined anew, and the graph in memory is patched. None of it may show.
import { cpSync } from 'node:fs';
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';

const MANIFEST = '{ "dependencies": { "express": "4", "sequelize": "6", "vitest": "3" } }';
const BUS = "import { bus } from './bus';";

/** Each file is its head, and then some of its lines, in any order and with any gaps. */
const FILES: Record<string, [head: string, ...lines: string[]]> = {
  'a/app.ts': [
    "import express from 'express'; import * as all from './handlers'; export const app = express();",
    "app.get('/users', all.list);",
    "app.get('/users/:id', all.show);",
    "app.post('/users', (req, res) => all.list());",
    'app.use(all.guard);',
  ],
  'a/handlers.ts': [
    `import { User } from './models'; ${BUS}`,
    "export function list() { return User.findAll({ where: { name: 'a' } }); }",
    "export function show(db) { return db.query('SELECT nickName FROM users'); }",
    "export function guard() { bus.emit('seen'); }",
    'export class Repo { save() { return User.destroy({}); } }',
  ],
  'a/models.ts': [
    "import { DataTypes, Model } from 'sequelize'; export class User extends Model {}",
    "User.init({ name: DataTypes.STRING,\n age: DataTypes.INTEGER }, { tableName: 'users' });",
    "export const rename = (db) => db.query('UPDATE users SET nickname = 1');",
  ],
  'a/client.ts': [
    BUS,
    "export const all = () => fetch('/users');",
    "export const one = (id) => fetch('/users/' + id);",
    "export const add = (repo) => repo.save(fetch('/users', { method: 'POST' }));",
    "export function onSeen() {} bus.on('seen', onSeen);",
    "export const names = ['onSeen', 'handlers.guard'];",
  ],
  'a/app.test.ts': [
    "import { test } from 'vitest';",
    "test('a', () => fetch('/users'));",
    "test('b', () => fetch('/nowhere'));",
    "import { Repo } from './handlers'; new Repo().save();",
    "import 'node:test';",
  ],
  'b/main.ts': [
    "import { EventEmitter } from 'node:events'; const bus = new EventEmitter();",
    "export function onSeen() {} bus.on('seen', onSeen);",
    "export const see = (store) => store.save(bus.emit('seen'));",
    "export const names = ['onSeen'];",
    'export class Store { save() {} }',
    "import '../a/bus';",
  ],
  'a/schema.sql': ['', 'CREATE TABLE users (name text, NickName text);', 'ALTER TABLE users ADD COLUMN age int;'],
};

const textOf = ([head, ...lines]: string[], picks: number[], gaps: string[]): string =>
  head + picks.map((pick, at) => `${gaps[at]}${lines[pick]}`).join('');

async function everything(project) {
  const { files, ...graph } = await project.graph();
  const blasts = [];
  for (const file of files.filter((path) => path in FILES)) {
    const { memories, ...blast } = await project.blast(file);
    blasts.push({ ...blast, memories: memories.map(({ content, anchors }) => ({ content, anchors })) });
  }
  return { graph, blasts, routes: await project.routes(), tables: await project.tables() };
}

test('after any edits, routes, events, tables and tests are those of a fresh build', async () => {
  const picked = new Map(Object.entries(FILES).map(([path, lines]) => [path, [...lines.slice(1).keys()]]));
  const plain = Array(6).fill('\n');
  const root = makeFolder({
    'a/package.json': MANIFEST,
    'b/package.json': '{}',
    'a/AGENTS.md': '- Call `onSeen` once.\n- `Repo.save` is slow.\n- `GET /users` is paged.\n- Keep `users.age` whole.',
    'a/bus.ts': "import { EventEmitter } from 'node:events'; export const bus = new EventEmitter();",
    ...Object.fromEntries([...picked].map(([path, picks]) => [path, textOf(FILES[path], picks, plain)])),
  });
  const projects = [await openProject({ root }), await openProject({ root })];
  const step = fc.record({
    path: fc.constantFrom(...picked.keys()),
    kind: fc.constantFrom('move', 'move', 'toggle', 'toggle', 'toggle', 'toggle', 'delete', 'spoil', 'manifest'),
    line: fc.nat(19),
    gaps: fc.array(fc.constantFrom('\n', '\n', '\n\n', '\n\n\n', ' '), { minLength: 6, maxLength: 6 }),
    updater: fc.constantFrom(0, 0, 0, 1),
  });
  const steps = fc.sample(step, { seed: seedOf(20), numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
  for (const [at, { path, kind, line, gaps, updater }] of steps.entries()) {
    const [picks, pick] = [picked.get(path), line % (FILES[path].length - 1)];
    if (kind === 'toggle')
      picked.set(path, picks.includes(pick) ? picks.filter((one) => one !== pick) : [...picks, pick]);
    const text = { delete: null, spoil: '\0\0\0\0\0' }[kind];
    if (kind === 'manifest') writeFiles(root, { 'package.json': line % 3 ? null : '{}' });
    else writeFiles(root, { [path]: text === undefined ? textOf(FILES[path], picked.get(path), gaps) : text });
    await projects[updater].index();
    const copy = makeFolder();
    cpSync(root, copy, { recursive: true, filter: (from) => !from.endsWith('.cograph') });
    const fresh = await openProject({ root: copy });
    expect(await everything(projects[0]), `step ${at}: ${kind} ${path}`).toEqual(await everything(fresh));
    await fresh.close();
  }
  await Promise.all(projects.map((project) => project.close()));
});

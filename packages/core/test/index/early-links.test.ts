import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Files, makeFolder, writeFiles } from '#test/folders.js';
import { importsOf, routesOf } from '#test/graph.js';
import { openAt } from '#test/project.js';
import { seedOf } from '#test/seeds.js';
import { everything, startingFiles } from './random-edits.js';

// Enough to parse that what is listed before these is linked before what is listed after them is read.
const BETWEEN: Files = Object.fromEntries(
  Array.from({ length: 300 }, (_, at) => [`many/${at}.ts`, `export const n${at} = [${'{ a: 1 + 2 },'.repeat(80)}];`]),
);

/** The first is a first build. The second had an index before it had files, so it links only when all are read. */
async function builtBothWays(files: Files) {
  const [early, late] = [await openAt(makeFolder({ ...BETWEEN, ...files })), await openAt(makeFolder())];
  await late.index();
  writeFiles(late.root, { ...BETWEEN, ...files });
  return [early, late];
}

const answers = async (project) => ({
  ...(await everything(project, (file) => !file.startsWith('many/'))),
  routes: await project.routes(),
  tables: await project.tables(),
});

test('a file that was linked too early for what no import leads to is linked again', async () => {
  const [early, late] = await builtBothWays({
    'package.json': '{ "dependencies": { "express": "4", "sequelize": "6", "@angular/core": "17" } }',
    'a/glob.ts': "export const pages = import.meta.glob('../z/pages/*.ts');",
    'a/screen.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'app-screen', template: '<app-badge></app-badge>' }) export class Screen {}`,
    'a/menu.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'app-menu', template: '<app-icon></app-icon>' }) export class Menu {}`,
    'many/200-icon.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'app-icon', template: '' }) export class Icon {}`,
    'a/model.ts': `import { Sequelize } from 'sequelize';
      export const OrderLine = new Sequelize().define('OrderLine', { unitPrice: 1 });`,
    'a/caller.ts': "import { get } from './client'; export const load = () => get('/users');",
    'a/client.ts': `import { load } from './caller'; import { send } from '../z/send';
      export const get = (path) => send(path); export const again = () => load();`,
    'z/send.ts': "import '../a/caller'; export function send(path) { return fetch('/api' + path); }",
    'z/server.ts': "import express from 'express'; export function list() {} express().get('/api/users', list);",
    'z/pages/home.ts': 'export default function home() {}',
    'z/badge.ts': `import { Component } from '@angular/core';
      @Component({ selector: 'app-badge', template: '' }) export class Badge {}`,
    'z/database.ts': `import { Sequelize } from 'sequelize';
      export const db = new Sequelize({ define: { underscored: true } });`,
  });
  expect(await answers(early)).toEqual(await answers(late));
  expect(await routesOf(early)).toEqual([expect.stringContaining('GET /api/users list < a/caller.ts load')]);
  expect(await importsOf(early, 'a/caller.ts')).toEqual(['a/client.ts']);
  for (const [target, user] of [
    ['many/200-icon.ts', 'a/menu.ts'],
    ['z/badge.ts', 'a/screen.ts'],
    ['z/pages/home.ts', 'a/glob.ts'],
  ])
    expect((await early.blast(target)).dependents.map(({ path }) => path)).toContain(user);
  expect(JSON.stringify(await early.tables())).toContain('order_lines');
});

test('whatever the files say, linking while parsing gives what linking afterwards does', async () => {
  const projects = fc.array(startingFiles, { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(projects, async (parts) => {
      const files = parts.flatMap((part, at) => Object.entries(part).map(([path, text]) => [`a${at}/${path}`, text]));
      const [early, late] = await builtBothWays(Object.fromEntries(files));
      expect(await answers(early)).toEqual(await answers(late));
    }),
    { seed: seedOf(20270101), numRuns: Number(process.env.PROPERTY_RUNS ?? 2) },
  );
});

import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { callersOf, gapsIn, routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const CORE = "import { Component, inject, Injectable, Input, NgModule, Pipe } from '@angular/core';";
const APP = {
  'package.json': '{ "dependencies": { "@angular/core": "20" } }',
  'store.ts': `${CORE}\n@Injectable() export class Store { load() { return new Row(); } clear() {} }\nexport class Row { label() {} }`,
  'money.ts': `${CORE}\n@Pipe({ name: 'money' }) export class Money { transform() {} }`,
  'badge.ts': `${CORE}
@Component({ selector: 'app-badge', host: { '(click)': 'open()' }, template: \`
  <b>{{ text() }}</b>\` })
export class Badge { @Input() set count(value) {} text() {} open() {} }`,
  'home.ts': `${CORE}
import { Store } from './store';
@Component({ templateUrl: './home.html' })
export class Home { store = inject(Store); ngOnInit() { this.store.load(); } onSave() {} isReady() {} unused() {} }`,
  'home.html': `<h1 title="unused">unused <!-- {{ unused() }} --></h1>
<button (click)="onSave(); store.clear()">{{ 'unused' | money }}</button>
@if (size > 1 && isReady()) { <app-badge [count]="row.label()" /> }`,
  'home.test.ts': "import { Home } from './home';\ntest('a', () => render(Home));",
  'other.test.ts': "test('a', () => {});",
};

test.each([
  ['Home.onSave', 'home.html:2'],
  ['Home.isReady', 'home.html:3'],
  ['Store.clear', 'home.html:2'],
  ['Store.load', 'home.ts:4'],
  ['Row.label', 'home.html:3'],
  ['Money.transform', 'home.html:2'],
  ['Badge.text', 'badge.ts:3'],
  ['Badge.open', 'badge.ts:2'],
])('%s is used at %s', async (target, place) => {
  const project = await projectOf(APP);
  const answer = await project.callers(target);
  expect(answer.callers.map(({ path, line }) => `${path}:${line}`)).toEqual([place]);
  expect(gapsIn(answer)).toEqual([]);
  expect((await project.tests([target])).tests).toEqual(['home.test.ts']);
});

test('a template selects the tests of its component, and an edit to it changes what it uses', async () => {
  const project = await projectOf(APP);
  expect((await project.tests(['home.html'])).tests).toEqual(['home.test.ts']);
  expect(await callersOf(project, 'Home.unused')).toEqual([]);
  writeFiles(project.root, { 'home.html': '{{ unused() }}' });
  expect(await callersOf(project, 'Home.unused')).toEqual(['home.html']);
  expect(await callersOf(project, 'Home.onSave')).toEqual([]);
});

test('a template that cannot be read leaves the answer incomplete', async () => {
  const project = await projectOf({ 'a.ts': `${CORE}\n@Component({ template: load() }) export class A { save() {} }` });
  expect(gapsIn(await project.callers('A.save'))).toMatchObject([{ code: 'foreign_decorator' }]);
});

test('a class that is provided for another gets its calls', async () => {
  const project = await projectOf({
    'a.ts': `${CORE}
export abstract class Clock { abstract now(): number; }
class Wall { now() { return 1; } }
@NgModule({ providers: [{ provide: Clock, useClass: Wall }] }) export class App {}`,
  });
  expect(await callersOf(project, 'Wall.now')).toEqual(['a.ts Clock.now?']);
});

test('HttpClient requests a route, however it is injected', async () => {
  const project = await projectOf({
    'server.ts':
      "import { Controller, Delete, Get } from '@nestjs/common';\nimport { NestFactory } from '@nestjs/core';\nNestFactory.create(App);\n@Controller('users') class Users { @Get(':id') show() {} @Delete(':id') drop() {} }",
    'api.ts': `${CORE}
import { HttpClient } from '@angular/common/http';
export class A { http = inject(HttpClient); one(id) { return this.http.get(\`/users/\${id}\`); } }
export class B { constructor(private http: HttpClient) {} drop() { return this.http.request('DELETE', '/users/1'); } }`,
  });
  expect(await routesOf(project)).toEqual([
    'DELETE /users/{id} Users.drop < api.ts B.drop',
    'GET /users/{id} Users.show < api.ts A.one',
  ]);
});

// Code that something outside the graph may call: the answer says so, is never low, and selects more tests.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const manifest = (...dependencies) =>
  JSON.stringify({ main: 'src/main.ts', dependencies: Object.fromEntries(dependencies.map((name) => [name, '1'])) });

function expectIncomplete(answer, code, words) {
  expect(answer.complete).toBe(false);
  expect(answer.unknowns[0]).toMatchObject({ code, reason: expect.stringContaining(words) });
  if (answer.risk) expect(answer.risk.level).not.toBe('low');
}

function expectQuiet(answer) {
  expect(answer).toMatchObject({ complete: true, unknowns: [] });
}

describe('applications', () => {
  const DJANGO = {
    'shop/__init__.py': '',
    'shop/settings.py': "AUTHENTICATION_BACKENDS = ['shop.backends.EmailBackend']\n",
    'shop/backends.py': `from .passwords import matches

class EmailBackend:
    def authenticate(self, request, email=None, password=None):
        return matches(email, password)
`,
    'shop/passwords.py': 'def matches(email, password):\n    return True\n\ndef leftover():\n    return 1\n',
    'shop/money.py': 'def cents(amount):\n    return amount * 100\n',
    'tests/test_login.py': `from django.test import TestCase

class Login(TestCase):
    def test_login(self):
        self.client.login(email='a', password='b')
`,
    'tests/test_money.py': 'from shop.money import cents\n\ndef test_cents():\n    assert cents(1) == 100\n',
  };

  test('a Django backend that only a setting names', async () => {
    const root = makeRepo(DJANGO);
    const project = await openAt(root);
    expectIncomplete(await project.blast('matches'), 'named_in_text', 'EmailBackend');
    expectQuiet(await project.blast('leftover'));
    expectQuiet(await project.blast('cents'));
    writeFiles(root, { 'shop/backends.py': DJANGO['shop/backends.py'].replace('matches(email, password)', 'True') });
    const diff = await project.diff();
    expectIncomplete(diff, 'named_in_text', 'names EmailBackend in a string');
    expect(diff.unknowns[0]).toMatchObject({ path: 'shop/settings.py', line: 1 });
    expect(diff.tests).toEqual(['tests/test_login.py']);
    expect(await project.tests()).toMatchObject({ complete: false, tests: ['tests/test_login.py'] });
    expectIncomplete(await project.blast('AUTHENTICATION_BACKENDS'), 'unimported_export', 'a setting');
  });

  test('a Next.js route, even with a test of its own', async () => {
    const route =
      "import { tokenFor } from '../../../lib/tokens';\nexport const POST = () => Response.json({ token: tokenFor() });";
    const root = makeRepo({
      'package.json': manifest('next', '@playwright/test'),
      'app/api/login/route.ts': route,
      'app/api/login/route.test.ts': "import { POST } from './route'; test('a', () => POST());",
      'lib/tokens.ts': "export const tokenFor = () => 'a';\nexport const leftover = () => 1;",
      'e2e/login.spec.ts': "import { test } from '@playwright/test'; test('a', ({ page }) => page.goto('/login'));",
    });
    const project = await openAt(root);
    expectIncomplete(await project.blast('tokenFor'), 'route_without_client', 'route handler');
    expectQuiet(await project.blast('leftover'));
    writeFiles(root, { 'app/api/login/route.ts': route.replace('token:', 'jwt:') });
    const diff = await project.diff();
    expectIncomplete(diff, 'route_without_client', 'clients are not in the graph');
    expect(diff.tests).toEqual(['app/api/login/route.test.ts', 'e2e/login.spec.ts']);
    expect(diff.risk.reasons).not.toContain('no other source file depends on it');
  });

  test.each([
    ['one that is known not to be read', 'objection'],
    ['one that nobody has heard of', 'rowmapper'],
  ])('a table of an ORM: %s', async (_, orm) => {
    const project = await projectOf({
      'package.json': manifest(orm),
      'migrations/1.sql': 'CREATE TABLE shares (id int); CREATE TABLE spares (id int);',
      'src/share.ts': `import { Model } from '${orm}';\nexport class Share extends Model {}`,
      'src/main.ts':
        "import { Share } from './share';\n// Share.findAll() is slow\nexport const list = () => Share.findAll();",
      'src/main.test.ts': "import { list } from './main'; test('a', () => list());",
    });
    const blast = await project.blast('table:shares');
    expectIncomplete(blast, 'unread_orm', 'Share is probably the model of shares');
    expect(blast.unknowns.filter(({ code }) => code === 'text_match')).toMatchObject([
      { path: 'src/main.ts', line: 3 },
    ]);
    expect(blast.tests).toEqual(['src/main.test.ts']);
    expectIncomplete(await project.tables('shares'), 'unread_orm', 'Share');
    expectIncomplete(await project.blast('Share'), 'foreign_base', orm);
    expect((await project.tables('spares')).complete).toBe(orm === 'rowmapper');
  });

  test('a bean of a container that has no plug-in', async () => {
    const project = await projectOf({
      'src/main/java/com/example/Web.java': `package com.example;
import io.micronaut.context.annotation.Bean;
import io.micronaut.context.annotation.Factory;
@Factory
public class Web {
  @Bean
  public Object localeResolver() { return null; }
}`,
      'src/main/java/com/example/Sums.java': `package com.example;
public class Sums {
  @Deprecated @SuppressWarnings("all")
  public static int add() { return 1; }
}`,
      'src/test/java/com/example/AppTests.java': `package com.example;
import io.micronaut.test.extensions.junit5.annotation.MicronautTest;
@MicronautTest class AppTests { void starts() {} }`,
      'src/test/java/com/example/SumsTests.java':
        'package com.example;\nclass SumsTests { void adds() { Sums.add(); } }',
    });
    const blast = await project.blast('Web.localeResolver');
    expectIncomplete(blast, 'foreign_decorator', '@Bean');
    expect(blast.tests).toEqual(['src/test/java/com/example/AppTests.java']);
    expectQuiet(await project.blast('Sums.add'));
  });

  test('the callers of a Nest handler without a client, but not of its service or of an Angular handler', async () => {
    const project = await projectOf({
      'package.json': manifest('@nestjs/common', '@angular/core'),
      'src/main.ts': "export * from './users'; export * from './cart';",
      'src/users.ts': `import { Controller, Get, Injectable } from '@nestjs/common';
@Injectable()
export class Users { find() {} }
@Controller('users')
export class UserController {
  constructor(private users: Users) {}
  @Get(':id')
  getUser() { return this.users.find(); }
}`,
      'src/cart.ts': `import { Component } from '@angular/core';
@Component({ templateUrl: './cart.html' })
export class Cart { onPay() {} }`,
      'src/cart.html': '<h1>Cart</h1>\n<button (click)="onPay()">Pay</button>',
    });
    expectIncomplete(await project.callers('getUser'), 'route_without_client', 'GET /users/{id}');
    expectQuiet(await project.callers('onPay'));
    expectQuiet(await project.callers('Users.find'));
    expectIncomplete(await project.blast('Users.find'), 'route_without_client', 'getUser');
  });
});

describe('frameworks that have no plug-in', () => {
  const typescript = (main, more = {}) => ({
    'package.json': manifest('acme', 'lodash'),
    'src/target.ts': 'export function target() {}',
    'src/main.ts': `import { target } from './target';\nimport * as acme from 'acme';\n${main}`,
    ...more,
  });
  const python = (main) => ({
    'target.py': 'def target():\n    pass\n',
    'main.py': `import acme\nfrom target import target\n${main}\n`,
  });
  const go = (body) => ({
    'go.mod': 'module shop\n',
    'main.go': `package main\nimport (\n"net/http"\n"sort"\n"example.org/acme"\n)\nfunc target() {}\nfunc main() { ${body} }\n`,
  });
  const java = (members, header = '') => ({
    'Shop.java': `import org.acme.*;\nimport org.acme.Bus;\nclass Shop ${header} { static void target() {} ${members} }`,
    'Main.java': 'class Main { public static void main(String[] args) { new Shop().start(); } }',
  });
  const rust = (main) => ({
    'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\nacme = "1"\n',
    'src/main.rs': `fn target() {}\n${main}\n`,
  });

  test.each([
    ['a function', typescript('acme.serve(target);'), 'handed_over'],
    ['a function in an object', typescript("acme.serve({ routes: [{ path: '/', run: target }] });"), 'handed_over'],
    ['a constant that holds it', typescript('const table = { target }; acme.serve(table);'), 'handed_over'],
    ['an inline function that calls it', typescript('acme.create().when(() => target());'), 'handed_over'],
    ['a method of an inline object', typescript('acme.serve({ run() { target(); } });'), 'handed_over'],
    ['a wrapped function', typescript('const guard = (run) => run; acme.serve(guard(target));'), 'handed_over'],
    [
      'a function passed on by a wrapper',
      typescript('function add(run: () => void) { acme.serve(run); }\nadd(target);'),
      'handed_over',
    ],
    ['an untyped app', typescript("export const mount = (app) => app.get('/a', target);"), 'handed_over'],
    ['an object', typescript('class Plugin { run() { target(); } }\nacme.serve(new Plugin());'), 'handed_over'],
    [
      'a base',
      typescript('class Base extends acme.Job {}\nexport class Mine extends Base { run() { target(); } }'),
      'foreign_base',
    ],
    ['a decorator', typescript('export class Jobs { @acme.Hourly() run() { target(); } }'), 'foreign_decorator'],
    [
      'a registry of the project’s own',
      typescript('const keep = () => {};\nexport class Jobs { @keep run() { target(); } }'),
      'foreign_decorator',
    ],
    ['a config', typescript('target();', { 'deploy.yml': 'run:\n  handler: src/target.target\n' }), 'named_in_text'],
    ['a string', typescript("acme.call('target');"), 'named_in_text'],
    ['a template', typescript('', { 'views/a.hbs': '<p>{{target user}}</p>' }), 'named_in_text'],
    [
      'a file that nothing imports',
      typescript('', { 'jobs/a.ts': "import { target } from '../src/target';\nexport default () => target();" }),
      'unimported_export',
    ],
    ['a Python decorator', python('@acme.hourly\ndef run():\n    target()'), 'foreign_decorator'],
    ['a Python argument', python('acme.serve(handler=target)'), 'handed_over'],
    [
      'a standard base that calls back',
      python(
        'from html.parser import HTMLParser\nclass P(HTMLParser):\n    def handle_data(self, data):\n        target()\nP()',
      ),
      'foreign_base',
    ],
    ['a Go handler', go('acme.HandleFunc("/a", func() { target() })'), 'handed_over'],
    ['a Go struct', go('acme.Run(&acme.Command{Run: target})'), 'handed_over'],
    ['a Java annotation from a wildcard', java('@Hourly void start() { target(); }'), 'foreign_decorator'],
    ['a Java lambda', java('void start() { Bus.when(() -> target()); }'), 'handed_over'],
    ['a Java method reference', java('void start() { Bus.when(Shop::target); }'), 'handed_over'],
    ['a Java interface', java('void start() { target(); }', 'implements Bus'), 'foreign_base'],
    ['a Rust attribute', rust('#[acme::hourly]\nfn run() { target(); }'), 'foreign_decorator'],
    ['a Rust argument', rust('fn main() { acme::serve(acme::get(target)); }'), 'handed_over'],
    ['a Rust trait', rust('struct S;\nimpl acme::Job for S { fn run() { target(); } }'), 'foreign_base'],
  ])('%s', async (_, files, code) => {
    const { complete, unknowns, risk } = await (await projectOf(files)).blast('target');
    expect({ complete, code: unknowns[0]?.code }).toEqual({ complete: false, code });
    expect(risk.level).not.toBe('low');
  });

  test.each([
    ['dead code', typescript('')],
    [
      'a callback of the standard library',
      typescript('[1].map(target); setTimeout(() => target()); Promise.resolve().then(target);'),
    ],
    ['a callback of a known helper', typescript("import { debounce } from 'lodash'; debounce(target);")],
    ['a callback on a foreign result', typescript('acme.rows().forEach(() => target());')],
    ['a result that is passed on', typescript("acme.print('a', 1); target();")],
    ['a stream’s event', typescript("acme.open().on('error', target);")],
    ['an error class', typescript('export class Failure extends Error { explain() { target(); } }')],
    [
      'its name in a comment, a key and a document',
      typescript("target(); // 'target'\nacme.set({ 'target': 1 });", {
        'README.md': '{{ target }}',
        'a.yml': 'target: 1',
      }),
    ],
    [
      'an example that hands it over',
      typescript('', {
        'examples/a.ts': "import { serve } from 'acme'; import { target } from '../src/target'; serve(target);",
      }),
    ],
    ['Python’s own decorators', python('import functools\n@functools.cache\ndef run():\n    target()\nrun()')],
    ['Go’s own callbacks', go('sort.Slice(nil, func() { target() })')],
    ['Java’s own annotations', java('@Override @Nullable void start() { target(); }')],
    [
      'Rust’s own attributes and traits',
      rust('#[derive(Debug)]\nstruct S;\nimpl Drop for S { #[inline] fn drop(&mut self) { target(); } }'),
    ],
  ])('stays quiet about %s', async (_, files) => {
    expectQuiet(await (await projectOf(files)).blast('target'));
  });

  test('an implementation that nothing makes gets the tests of its interface', async () => {
    const project = await projectOf({
      'Store.java': 'interface Store { void save(); }',
      'DiskStore.java': 'class DiskStore implements Store { public void save() {} }',
      'Other.java': 'class Other { static void run() {} }',
      'StoreTest.java': 'class StoreTest { Store store; void saves() { store.save(); } }',
      'OtherTest.java': 'class OtherTest { void runs() { Other.run(); } }',
    });
    const blast = await project.blast('DiskStore.save');
    expectIncomplete(blast, 'interface_only', 'Store.save');
    expect(blast.tests).toEqual(['StoreTest.java']);
  });

  test('a test is selected if it loads the code, could start the framework, or tests from outside', async () => {
    const project = await projectOf(
      typescript("import './plain'; acme.serve(target);", {
        'src/plain.ts': 'export const plain = () => 1;',
        'test/boot.ts': "import { start } from 'acme/testing'; export const boot = () => start();",
        'test/loads.test.ts': "import '../src/main';",
        'test/starts.test.ts': "import { boot } from './boot'; import { plain } from '../src/plain'; boot(plain());",
        'test/outside.test.ts': "test('a', () => fetch('http://localhost/a'));",
        'test/plain.test.ts': "import { plain } from '../src/plain'; plain();",
      }),
    );
    expect((await project.tests(['target'])).tests).toEqual([
      'test/loads.test.ts',
      'test/outside.test.ts',
      'test/starts.test.ts',
    ]);
  });

  test('a mention comes and goes with an edit of its file', async () => {
    const project = await projectOf(typescript(''));
    expectQuiet(await project.blast('target'));
    writeFiles(project.root, { 'jobs.json': '\ufeff{\r\n"run": "target"\r\n}' });
    expect((await project.blast('target')).unknowns).toMatchObject([{ path: 'jobs.json', line: 2 }]);
    writeFiles(project.root, { 'jobs.json': '{}' });
    expectQuiet(await project.blast('target'));
  });
});

describe('a change that takes an opening away', () => {
  const FILES = {
    'package.json': manifest('acme'),
    'src/main.ts':
      "import { app } from 'acme';\nimport { list, sendMail } from './work';\napp.get('/orders', list);\nsendMail();",
    'src/work.ts':
      "import { Hourly } from 'acme';\nexport const list = () => 1;\nexport function sendMail() {}\nexport function sweepOld() {}\nexport function spare() {}\nexport class Jobs { @Hourly() run() {} }",
    'app/login/route.ts': 'export const POST = () => 1;',
    'jobs.yml': 'nightly: work.sweepOld\n',
  };
  const diffAfter = async (path, before, after) => {
    const root = makeRepo(FILES);
    if (before) writeFiles(root, { [path]: FILES[path].replace(before, after) });
    else rmSync(join(root, path));
    return (await openAt(root)).diff();
  };

  test.each([
    ['a route’s line', ['src/main.ts', "app.get('/orders', list);", ''], 'handed_over', "get('/orders')"],
    ['a route’s path', ['src/main.ts', '/orders', '/sales'], 'handed_over', "get('/orders')"],
    ['a decorator', ['src/work.ts', '@Hourly() ', ''], 'foreign_decorator', '@Hourly'],
    ['a route’s file', ['app/login/route.ts'], 'unimported_export', 'POST'],
    ['a name that a config has', ['src/work.ts', 'sweepOld', 'sweep'], 'named_in_text', 'sweepOld'],
  ])('%s', async (_, edit, code, words) => {
    expectIncomplete(await diffAfter(...edit), code, words);
  });

  test('deleting a file or an export that is still imported is at least high', async () => {
    for (const edit of [['src/work.ts'], ['src/work.ts', 'export function sendMail() {}', '']]) {
      const { risk } = await diffAfter(...edit);
      expect(risk.score).toBeGreaterThanOrEqual(50);
      expect(risk.reasons[0]).toBe('1 file still imports what is gone: src/main.ts');
    }
    expect((await diffAfter('src/work.ts', 'export function spare() {}', '')).risk.score).toBeLessThan(50);
  });
});

test('a gap is listed only for the files that it can lead to', async () => {
  const project = await projectOf({
    'package.json': manifest(),
    'src/main.ts': `import './cart'; import './price';
export const plugin = (name) => import(\`./plugins/\${name}\`);
export const anything = (path) => import(path);
export const preset = (name) => import(\`preset-\${name}\`);`,
    'src/cart.ts': 'export const cart = 1;',
    'src/price.ts': 'export const price = 1;',
    'src/half.ts': "import { price } from './price'; export function half( {",
    'src/plugins/a.ts': 'export const a = 1;',
    'src/loose.ts': 'console.log(1); export {};',
  });
  const gapsOf = async (target) =>
    (await project.blast(target)).unknowns.map(({ code, path, line }) => `${code} ${path}:${line}`);
  expectQuiet(await project.blast('src/cart.ts'));
  expect(await gapsOf('src/plugins/a.ts')).toEqual(['computed_import src/main.ts:2']);
  expect(await gapsOf('src/loose.ts')).toEqual(['computed_import src/main.ts:3']);
  expect(await gapsOf('src/price.ts')).toEqual(['syntax_error src/half.ts:1']);
});

test('a cast to a platform type does not hide the project’s method', async () => {
  const project = await projectOf({
    'a.ts':
      'export class Wrapper { text() {} }\nexport const read = (request: Wrapper | Request) => (request as Request).text();',
  });
  expect((await project.callers('Wrapper.text')).callers).toMatchObject([{ symbol: 'read', confidence: 'possible' }]);
});

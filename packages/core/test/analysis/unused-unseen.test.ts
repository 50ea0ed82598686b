// Code that is in use though no import or call shows it. None of it may be called certain.
import { expect, test } from 'vitest';
import type { Files } from '#test/folders.js';
import { projectOf } from '#test/project.js';

type Case = [how: string, files: Files];

/** Each project also has one function, `gone`, that really can go, so that an empty answer does not pass. */
async function expectOnlyGone(files: Files): Promise<void> {
  const { unused } = await (await projectOf(files)).unused();
  const certain = unused.filter(({ confidence }) => confidence === 'exact');
  expect(certain.map(({ path, symbol }) => symbol.split('.').at(-1) || path)).toEqual(['gone']);
}

const RUN = 'export function run() { return 2; }';
const NODE = {
  'package.json': '{"private": true}',
  'src/main.ts': "import { total } from './shop/cart';\nimport { tax } from './shop/tax';\nshow(total(), tax());",
  'src/shop/cart.ts': 'export function total() { return 1; }\nfunction gone() {}',
  'src/shop/tax.ts': 'export function tax() { return 1; }',
};
const inTax = (code: string, cli = ''): Files => ({
  'src/shop/tax.ts': `${NODE['src/shop/tax.ts']}\n${code}`,
  'src/cli.ts': cli,
});

test.each<Case>([
  ['a file that only lists packages for the build', { 'src/shop/needs.ts': "import 'dotenv';" }],
  ['a script of global types', { 'src/shop/globals.ts': 'interface Money { cents: number }' }],
  ['a file at the top of its package', { 'src/start.ts': 'export const instance = createStart();' }],
  ['a file in a folder that nothing imports from', { 'netlify/edge/hello.ts': RUN }],
  ['a handler in a folder of its own', { 'src/edge/hello.ts': 'export function handler() {}' }],
  ['a folder in a config', { 'src/jobs/a.ts': RUN, 'jobs.toml': 'directory = "src/jobs"' }],
  [
    'a hook in an object that a config loads',
    { 'src/shop/h.ts': 'export const hooks = {\n  begin() {},\n};', '.toolrc': 'require: src/shop/h.ts' },
  ],
  ['a default export without a name', { 'src/shop/request.ts': 'export default { locale: 1 };' }],
  ['a sign in its name', { 'src/shop/+onRender.ts': RUN }],
  ['an alias in a string', { 'src/shop/old.ts': RUN, 'src/cli.ts': "bundle({ entry: '#shop/old' });" }],
  ['a folder whose path is joined', { 'src/flows/index.ts': RUN, 'src/cli.ts': "work(join('src', 'flows'));" }],
  ['a variant for a platform', { 'src/shop/tax.browser.ts': 'export function tax() { return 0; }' }],
  ['a twin with another extension', { 'src/shop/tax.js': 'export function tax() { return 0; }' }],
  ['a glob in a config', { 'src/shop/a.job.ts': RUN, 'jobs.yml': 'load: dist/**/*.job.js' }],
  ['a page of MDX, by an alias', { 'src/shop/chart.tsx': RUN, 'a.mdx': "import * as c from '@shop/chart';" }],
  [
    'an import by an alias that is not read',
    { 'src/shop/old.ts': RUN, 'src/cli.ts': "import { run } from 'store/old';" },
  ],
  ['an export taken by such an alias', inTax(RUN, "import { run } from 'store/tax';\nrun();")],
  ['a string in a file named like a lock', { 'src/shop/old.ts': RUN, 'scripts/db-lock.ts': "lock('shop/old.js');" }],
  ['a published file', { 'package.json': '{"exports": {".": "./out/x.js"}}', 'src/shop/old.ts': RUN }],
  ['a deep import of a published package', { ...inTax(RUN), 'package.json': '{"main": "a.js", "files": ["lib"]}' }],
  ['a key of a namespace', inTax(RUN, "import * as all from './shop/tax';\nall[process.argv[2]]();")],
  ['a key of a dynamic import', inTax(RUN, "const all = await import('./shop/tax');\nall[process.argv[2]]();")],
  ['a key of a required module', inTax(RUN, "require('./shop/tax')[process.argv[2]]();")],
  ['a lazy default', inTax('export default function Page() {}', "lazy(() => import('./shop/tax'));")],
  [
    'the values of a barrel',
    {
      ...inTax(RUN, "import * as all from './all';\nObject.values(all);"),
      'src/all.ts': "export * from './shop/tax';",
    },
  ],
  ['a name that is left out of the rest', inTax('const { secret, ...rest } = env;\nshow(rest);')],
  ['a check of types', inTax('type _Same = Expect<Equal<1, 1>>;')],
  ['a mark that it is kept', inTax(`/**\n * For plug-ins.\n * @public\n */\n${RUN}`)],
  ['a global declaration', inTax('declare global {\n  interface Window { shop: 1 }\n}')],
  ['a method of a class that an entry exports', { 'src/worker.ts': 'export class Room {\n  alarm() {}\n}' }],
  [
    'a method of a class that a config names',
    { 'src/shop/report.ts': 'export default class Report {\n  onEnd() {}\n}', 'tool.json': '["./src/shop/report.ts"]' },
  ],
  [
    'a method of an object that the runtime is given',
    inTax(
      'export class Sink {\n  abort() {}\n}',
      "import { Sink } from './shop/tax';\nnew WritableStream(new Sink());",
    ),
  ],
  [
    'a static method of a class that a package is given',
    inTax(
      'export class Tool {\n  static toolbox() {}\n}',
      "import { start } from 'editor';\nimport { Tool } from './shop/tax';\nstart({ tools: [Tool] });",
    ),
  ],
])('TypeScript: %s', (_, files) => expectOnlyGone({ ...NODE, ...files }));

const PYTHON = {
  'shop/__init__.py': '',
  'shop/__main__.py': 'from shop.cart import total\nfrom shop.tax import tax\ntotal(tax())\n',
  'shop/cart.py': 'def total():\n    pass\ndef gone():\n    pass\n',
  'shop/tax.py': 'def tax():\n    pass\n',
};
const inModule = (code: string, cli = ''): Files => ({
  'shop/tax.py': `${PYTHON['shop/tax.py']}${code}\n`,
  'shop/cli.py': `${cli}\n`,
});
const DEF = 'def reduced():\n    pass';

test.each<Case>([
  ['a function for a cloud', { 'lambda_function.py': 'def lambda_handler(event, context):\n    pass\n' }],
  ['a module of settings', { 'shop/hooks.py': 'app_title = "Shop"\n' }],
  ['an attribute of a module', inModule(DEF, 'from shop import tax\ngetattr(tax, input())()')],
  ['the members of a module', inModule(DEF, 'import inspect\nimport shop.tax\ninspect.getmembers(shop.tax)')],
  ['the globals after a star import', inModule(DEF, 'from shop.tax import *\nglobals()[input()]()')],
  ['a module that a package is given', inModule('RATE = 1', 'import flask\nfrom shop import tax\nflask.load(tax)')],
  [
    'a module that is imported by a string',
    inModule(DEF, 'import importlib\nrun(importlib.import_module("shop.tax"))'),
  ],
  ['a name in a tuple', inModule('low, high = RATES\nprint(high)')],
  ['a hook of pluggy', inModule('def pytest_configure(config):\n    pass')],
  [
    'a hook of a class that a setting names',
    inModule('class Guard:\n    def process_view(self):\n        pass', 'MIDDLEWARE = ["shop.tax.Guard"]'),
  ],
  [
    'a mixin for a foreign base',
    inModule(
      'class Mixin:\n    def _post_clean(self):\n        pass',
      'from django import forms\nfrom shop.tax import Mixin\nclass Form(Mixin, forms.Form):\n    pass',
    ),
  ],
  [
    'a template',
    { ...inModule('class Rate:\n    def label(self):\n        pass\nRate()'), 'templates/a.html': '{{ rate.label }}' },
  ],
])('Python: %s', (_, files) => expectOnlyGone({ ...PYTHON, ...files }));

const GO = { 'go.mod': 'module example.com/shop\n', 'main.go': 'package main\nfunc main() {}\nfunc gone() {}\n' };
const inApi = (code: string): Files => ({ 'internal/api/api.go': `package api\nfunc init() {}\n${code}\n` });

test.each<Case>([
  ['a target of a build tool', { 'magefile.go': '//go:build mage\n\npackage main\nfunc Build() {}\n' }],
  ['a type that a generator reads of', inApi('type Reply struct{}\n\n// @Success 200 {object} Reply\nvar _ = 1')],
  ['a type that is marked for a generator', inApi('// swagger:model\ntype reply struct{}')],
  ['a function that documents a route', inApi('// @Router /login [post]\nfunc login() {}')],
  ['a function that a linter is told to keep', inApi('func trace() {} //nolint:unused')],
])('Go: %s', (_, files) => expectOnlyGone({ ...GO, ...files }));

function java(name: string, code: string): Files {
  return { [`src/main/java/shop/${name}.java`]: `package shop;\n${code}\n` };
}
const JAVA = {
  'pom.xml': '<project><artifactId>spring-boot-maven-plugin</artifactId></project>',
  ...java('App', 'class App {\n  public static void main(String[] a) { new Cart(); }\n  private void gone() {}\n}'),
  ...java('Cart', 'class Cart {}'),
};

test.each<Case>([
  [
    'an implementation that is found by its name',
    {
      ...java('Cart', 'class Cart { Search search; }'),
      ...java('Search', 'interface Search {}'),
      ...java('SearchImpl', 'class SearchImpl implements Search {}'),
    },
  ],
  ['a hook of serialisation', java('Cart', 'class Cart {\n  private Object readResolve() { return this; }\n}')],
  ['the end of a bean', java('Cart', 'class Cart {\n  public void shutdown() {}\n}')],
  ['a mark that it is kept', java('Cart', 'class Cart {\n  @SuppressWarnings("unused")\n  private void poke() {}\n}')],
  [
    'a method that a mapper picks by its types',
    {
      ...java('Cart', 'class Cart {\n  public String asText(int cents) { return ""; }\n}'),
      ...java('Carts', '@org.mapstruct.Mapper(uses = Cart.class)\ninterface Carts {}'),
    },
  ],
  ['a method of an annotated class', java('Cart', '@jakarta.jws.WebService\nclass Cart {\n  public void pay() {}\n}')],
  [
    'a method of a class that a config names',
    { ...java('Cart', 'class Cart {\n  public void pay() {}\n}'), 'beans.xml': '<export class="shop.Cart"/>' },
  ],
])('Java: %s', (_, files) => expectOnlyGone({ ...JAVA, ...files }));

import { expect, test } from 'vitest';
import { commitAll, type Files, git, writeFiles } from '#test/folders.js';
import { brokenIn, CLIENT, chainOf, manifest, placesIn, WEB } from './support.js';

interface Ecosystem {
  library: Files;
  /** `VERSION` stands for what the application asks for. */
  app: Record<string, string>;
  /** A method that the application calls on a value that another of its files made. */
  method: string;
  caller: string;
  /** Renames that method. */
  rename: [path: string, from: string, to: string];
}

const pom = (name: string, more: string) =>
  `<project><groupId>com.acme</groupId><artifactId>${name}</artifactId>${more}</project>`;

const ECOSYSTEMS: Record<string, Ecosystem> = {
  npm: {
    library: {
      'package.json': manifest({ workspaces: ['packages/*'] }),
      'packages/money/package.json': manifest({
        name: 'money',
        version: '2.0.0',
        exports: { './wallet': './dist/wallet.js' },
      }),
      'packages/money/src/wallet.ts': 'export class Wallet {\n  total() { return 1 + 2 + 3; }\n}\n',
    },
    app: {
      'package.json': manifest({ dependencies: { cash: 'npm:money@VERSION' } }),
      'make.ts': "import { Wallet } from 'cash/wallet';\nexport const make = (): Wallet => new Wallet();\n",
      'pay.ts': "import { make } from './make';\nexport const pay = () => make().total();\n",
    },
    method: 'Wallet.total',
    caller: 'app/pay.ts:2 pay',
    rename: ['packages/money/src/wallet.ts', 'total', 'sum'],
  },
  PyPI: {
    library: {
      'pyproject.toml': '[project]\nname = "Acme.Money"\nversion = "2.0.0"\n',
      'src/money/__init__.py': 'from .wallet import Wallet\n',
      'src/money/wallet.py': 'class Wallet:\n    def total(self):\n        return 1 + 2 + 3\n',
    },
    app: {
      'requirements.txt': '\ufeffrequests\r\nacme-money[fast]==VERSION\r\n',
      'make.py': 'from money import Wallet\n\ndef make() -> Wallet:\n    return Wallet()\n',
      'pay.py': 'from make import make\n\ndef pay():\n    return make().total()\n',
    },
    method: 'Wallet.total',
    caller: 'app/pay.py:4 pay',
    rename: ['src/money/wallet.py', 'total', 'sum'],
  },
  Go: {
    library: {
      'go.mod': 'module example.com/money/v2\n',
      'wallet/wallet.go': 'package wallet\n\ntype Wallet struct{}\n\nfunc New() *Wallet { return &Wallet{} }\n',
      'wallet/total.go': 'package wallet\n\nfunc (w *Wallet) Total() int { return 1 + 2 + 3 }\n',
    },
    app: {
      'go.mod': 'module example.com/app\n\nrequire (\n\texample.com/money/v2 vVERSION\n)\n',
      'make.go':
        'package app\n\nimport "example.com/money/v2/wallet"\n\nfunc Make() *wallet.Wallet { return wallet.New() }\n',
      'pay.go': 'package app\n\nfunc Pay() int { return Make().Total() }\n',
    },
    method: 'Wallet.Total',
    caller: 'app/pay.go:3 Pay',
    rename: ['wallet/total.go', 'Total', 'Sum'],
  },
  Maven: {
    library: {
      'pom.xml': pom('money', '<version>2.0.0</version>'),
      'src/main/java/com/acme/money/Wallet.java':
        'package com.acme.money;\npublic class Wallet {\n  public int total() { return 1 + 2 + 3; }\n}\n',
    },
    app: {
      'pom.xml': pom(
        'app',
        `<properties><money>VERSION</money></properties><dependencies><dependency><artifactId>money</artifactId><version>\${money}</version></dependency></dependencies>`,
      ),
      'src/main/java/app/Make.java':
        'package app;\nimport com.acme.money.*;\nclass Make {\n  static Wallet make() { return new Wallet(); }\n}\n',
      'src/main/java/app/Pay.java': 'package app;\nclass Pay {\n  int pay() { return Make.make().total(); }\n}\n',
    },
    method: 'Wallet.total',
    caller: 'app/src/main/java/app/Pay.java:3 Pay.pay',
    rename: ['src/main/java/com/acme/money/Wallet.java', 'total', 'sum'],
  },
  'Maven, from Kotlin': {
    library: {
      'pom.xml': pom('money', '<version>2.0.0</version>'),
      'src/main/kotlin/money.kt': 'package com.acme.money\nclass Wallet\nfun Wallet.total() = 1 + 2 + 3\n',
    },
    app: {
      'build.gradle.kts': 'dependencies { implementation("com.acme:money:VERSION") }',
      'src/main/kotlin/make.kt': 'package app\nimport com.acme.money.Wallet\nfun make() = Wallet()\n',
      'src/main/kotlin/pay.kt': 'package app\nimport com.acme.money.*\nfun pay() = make().total()\n',
    },
    method: 'total',
    caller: 'app/src/main/kotlin/pay.kt:3 pay',
    rename: ['src/main/kotlin/money.kt', 'total', 'sum'],
  },
  crates: {
    library: {
      'Cargo.toml': '[workspace]\nmembers = ["money"]\n[workspace.package]\nversion = "2.0.0"\n',
      'money/Cargo.toml': '[package]\nname = "acme-money"\nversion.workspace = true\nedition = "2021"\n',
      'money/src/lib.rs': 'pub mod wallet;\n',
      'money/src/wallet.rs':
        'pub struct Wallet;\nimpl Wallet {\n    pub fn new() -> Self { Wallet }\n    pub fn total(&self) -> i32 { 1 + 2 + 3 }\n}\n',
    },
    app: {
      'Cargo.toml': '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nacme-money = "=VERSION"\n',
      'src/lib.rs': 'mod make;\npub fn pay() -> i32 { make::make().total() }\n',
      'src/make.rs': 'pub fn make() -> acme_money::wallet::Wallet { acme_money::wallet::Wallet::new() }\n',
    },
    method: 'Wallet.total',
    caller: 'app/src/lib.rs:2 pay',
    rename: ['money/src/wallet.rs', 'total', 'sum'],
  },
};

const asking = (files: Record<string, string>, version: string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace('VERSION', version)]));

test.each(Object.entries(ECOSYSTEMS))(
  '%s: an import binds to the source, and another version is told',
  async (_, one) => {
    const { library, app } = await chainOf({ library: one.library, app: asking(one.app, '2.0.0') });
    git(library.root, 'tag', 'v2.0.0');
    const callers = await library.callers(one.method);
    expect(placesIn(callers)).toEqual([one.caller]);
    expect(callers.linked).toMatchObject([{ repository: app.root, notices: [] }]);

    writeFiles(app.root, asking(one.app, '2.1.0'));
    const blast = await library.blast(one.method);
    expect(placesIn(blast)).toEqual([one.caller]);
    expect(blast.linked[0]?.notices).toEqual([
      expect.stringMatching(/^app asks for .*2\.1\.0 in .*library is at v?2\.0\.0$/),
    ]);

    const [path, from, to] = one.rename;
    writeFiles(library.root, { [path]: String(one.library[path]).replace(from, to) });
    expect(brokenIn(await library.diff())).toEqual([expect.stringContaining(`was renamed to \`${to}\``)]);
  },
);

test.each<[Files, string | undefined]>([
  [{}, undefined],
  [
    { 'package.json': manifest({ dependencies: { '@acme/client': '>=1.0 <1.2 || 2.x' } }) },
    '>=1.0 <1.2 || 2.x in package.json',
  ],
  [{ 'package.json': manifest({ dependencies: { '@acme/client': '~1.2.0' } }) }, undefined],
  [{ 'package.json': manifest({ dependencies: { '@acme/client': '1.2.0-beta.1' } }) }, '1.2.0-beta.1 in package.json'],
  [{ 'package.json': manifest({ dependencies: { '@acme/client': 'file:../client' } }) }, undefined],
  [
    { 'package-lock.json': manifest({ packages: { 'node_modules/@acme/client': { version: '1.1.0' } } }) },
    '1.1.0 in package-lock.json',
  ],
  [{ 'pnpm-lock.yaml': "packages:\n\n  '@acme/client@1.1.0':\n    resolution: {}\n" }, '1.1.0 in pnpm-lock.yaml'],
  [{ 'yarn.lock': '"@acme/client@^1.0.0":\r\n  version "1.1.0"\r\n' }, '1.1.0 in yarn.lock'],
])('a lock file outranks a range: %j', async (files, asked) => {
  const { client } = await chainOf({ client: CLIENT, web: { ...WEB, ...files } });
  const notices = asked ? [`web asks for @acme/client ${asked}, but the checkout client is at 1.2.0`] : [];
  expect(await client.checkLinks()).toMatchObject([{ usedBy: { packages: ['@acme/client'] }, notices }]);
});

test('a Go module that is pinned to a commit is compared with the checkout’s', async () => {
  const go = ECOSYSTEMS.Go as Ecosystem;
  const { library, app } = await chainOf({ library: go.library, app: go.app });
  writeFiles(app.root, asking(go.app, `2.0.0-20260101000000-${git(library.root, 'rev-parse', 'HEAD').slice(0, 12)}`));
  expect((await app.checkLinks())[0]?.notices).toEqual([]);
  commitAll(library.root);
  expect((await app.checkLinks())[0]?.notices).toEqual([expect.stringContaining('is at the commit')]);
});

test('a namesake is no package: an application, a fixture, a module that nobody asked for', async () => {
  const { other } = await chainOf({
    other: {
      'package.json': manifest({ name: 'redis', private: true }),
      'index.ts': 'export function connect() {}\n',
      'test/fixtures/lodash/package.json': manifest({ name: 'lodash' }),
      'test/fixtures/lodash/index.ts': 'export function map() {}\n',
      'pyproject.toml': '[project]\nname = "other"\n',
      'config.py': 'def load(): pass\n',
    },
    app: {
      'package.json': manifest({ dependencies: { redis: '^5.0.0', lodash: '4' } }),
      'a.ts': "import { connect } from 'redis';\nimport { map } from 'lodash';\nconnect(map());\n",
      'a.py': 'from config import load\nload()\n',
    },
  });
  expect(await other.checkLinks()).toMatchObject([{ usedBy: { packages: [] } }]);
});

test('a package that hands another’s exports on leads to that one, and a call through an interface to its class', async () => {
  const { core } = await chainOf({
    core: {
      'package.json': manifest({ name: 'core', main: 'index.ts' }),
      'index.ts':
        'export interface Store { save(): void }\nclass Disk implements Store {\n  save() {}\n}\nexport const open = (): Store => new Disk();\n',
    },
    kit: { 'package.json': manifest({ name: 'kit', main: 'index.ts' }), 'index.ts': "export * from 'core';\n" },
    app: { 'a.ts': "import type { Store } from 'kit';\nexport function keep(store: Store) {\n  store.save();\n}\n" },
  });
  expect(placesIn(await core.callers('Disk.save'))).toEqual(['app/a.ts:3 keep']);
  expect(placesIn(await core.blast('Disk.save'))).toEqual(['app/a.ts:3 keep']);
});

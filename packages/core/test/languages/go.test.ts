import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, importsOf, tablesOf, testsFor } from './support.js';

const files = filesOf(`
--- go.work
use (
  ./app
  ./lib
)
--- lib/go.mod
module example.com/lib/v2
--- old/go.mod
module example.com/lib/v2
--- old/go-store/store.go
package store
func Open() {}
--- lib/go-store/store.go
package storage
type Base struct{}
func (Base) Close() {}
type Store struct { Base; Items []*Item }
type Item struct{}
func (i *Item) Touch() {}
func Open() (*Store, error) { return &Store{}, check() }
--- lib/go-store/methods.go
package storage
func (s *Store) Save(db DB) { db.Exec(\`UPDATE items
  SET n = (SELECT 1 FROM counts)\`) }
func (s *Store) String() string { return "store" }
type DB interface { Exec(string) }
--- lib/go-store/check_linux.go
package storage
func check() error { return nil }
--- lib/go-store/check_windows.go
package storage
func check() error { return nil }
--- lib/go-store/spare.go
package storage
func Spare() int { return 1 }
--- lib/go-store/store_test.go
package storage
func TestSpare(t *T) { Spare() }
--- app/go.mod
module example.com/app
--- app/main.go
package main
import "example.com/lib/v2/go-store"
func run() {
  s, _ := storage.Open()
  s.Close()
  for _, item := range s.Items { item.Touch() }
}
--- app/saver.go
package main
type Saver interface { Save(any) }
func keep(s Saver) { s.Save(nil) }
func shadow(run func()) { run() }
--- app/main_test.go
package main
func TestRun(t *T) { run() }
`);
const lib = 'lib/go-store';

test('binds through go.work, a package named unlike its folder, embedding and several results', async () => {
  const project = await projectOf(files);
  expect(await importsOf(project, 'app/main.go')).toEqual(
    ['check_linux', 'check_windows', 'methods', 'spare', 'store'].map((name) => `${lib}/${name}.go`),
  );
  expect(await callsFrom(project, 'app/main.go')).toEqual(
    ['Base.Close', 'Item.Touch', 'Open'].map((name) => `run > ${lib}/store.go#${name}`),
  );
  expect(await callsFrom(project, 'app/saver.go')).toEqual(['keep > app/saver.go#Saver.Save']);
});

test('an import of a package depends only on the files that it uses', async () => {
  expect(await dependentsOf(await projectOf(files), `${lib}/spare.go`)).toEqual([`${lib}/store_test.go`]);
});

test('each platform’s function may be the one that is called', async () => {
  const project = await projectOf(files);
  expect(await callsFrom(project, `${lib}/store.go`)).toEqual([
    `Open > ${lib}/check_linux.go#check?`,
    `Open > ${lib}/check_windows.go#check?`,
  ]);
  expect(await testsFor(project, `${lib}/check_windows.go`)).toEqual(['app/main_test.go']);
});

test('a method in another file is bound, satisfies an interface, and may be called by the library', async () => {
  const project = await projectOf({
    ...files,
    [`${lib}/use.go`]: 'package storage\nfunc use(s Store) { s.Save(nil) }',
  });
  const { callers } = await project.callers('Store.Save');
  expect(callers.map(({ symbol, confidence }) => `${symbol} ${confidence}`).sort()).toEqual([
    'keep possible',
    'use exact',
  ]);
  expect(await testsFor(project, 'Store.String')).toEqual(['app/main_test.go']);
});

test('reads SQL strings', async () => {
  expect(await tablesOf(await projectOf(files))).toEqual(['Store.Save writes items 2', 'Store.Save reads counts 3']);
});

test('an embedded file belongs to its variable', async () => {
  const embed = 'package main\nimport _ "embed"\n//go:embed static\nvar site string\n';
  const project = await projectOf({ ...files, 'app/site.go': embed, 'app/static/a/index.html': '<p>' });
  expect(await dependentsOf(project, 'app/static/a/index.html')).toEqual(['app/site.go']);
});

test.each([
  ['package storage\nfunc Spare() int { return 2 }\n', [`${lib}/store_test.go`]],
  ['package storage\n// Spare is spare.\nfunc Spare() int {\n\treturn 1\n}\n', []],
  ['package storage\n', ['app/main_test.go', `${lib}/store_test.go`]],
  [
    'package storage\nfunc Spare() int { return 1 }\nfunc init() { println() }\n',
    ['app/main_test.go', `${lib}/store_test.go`],
  ],
])('a diff to %j', async (text, tests) => {
  const root = makeRepo(files);
  writeFiles(root, { [`${lib}/spare.go`]: text });
  expect((await (await openAt(root)).diff()).tests).toEqual(tests);
});

test('without a go.mod, an import is matched by its end', async () => {
  const project = await projectOf({
    'log/a.go': 'package log',
    'b.go': 'package b\nimport "example.com/m/log"',
    'c.go': 'package b\nimport "log"',
  });
  expect(await importsOf(project, 'b.go')).toEqual(['log/a.go']);
  expect(await importsOf(project, 'c.go')).toEqual([]);
});

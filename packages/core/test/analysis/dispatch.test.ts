// Calls that reach a method other than the one that they name, and calls that cannot reach ours at all.
import { expect, test } from 'vitest';
import { callersOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const GO_MOD = { 'go.mod': 'module ex.test/m\ngo 1.22\n' };

test.each([
  [
    'TypeScript',
    {
      'base.ts': 'export abstract class Store { abstract url(): string; }',
      'disk.ts': "import { Store } from './base'; export class Disk extends Store { url() { return ''; } }",
      'ssd.ts': "import { Disk } from './disk'; export class Ssd extends Disk { url() { return ''; } }",
      'use.ts': "import { Ssd } from './ssd'; export const link = () => new Ssd().url();",
    },
    ['disk.ts Disk.url', 'ssd.ts Ssd.url', 'use.ts link'],
  ],
  [
    'Python',
    {
      'base.py': 'class Store:\n    def url(self): ...\n',
      'disk.py': 'from base import Store\nclass Disk(Store):\n    def url(self): return 1\n',
      'use.py': 'from disk import Disk\ndef link(): return Disk().url()\n',
    },
    ['disk.py Disk.url', 'use.py link'],
  ],
  [
    'Java',
    {
      'Store.java': 'interface Store { String url(); }',
      'Disk.java': 'class Disk implements Store { public String url() { return ""; } }',
      'Use.java': 'class Use { String link(Disk disk) { return disk.url(); } }',
    },
    ['Disk.java Disk.url', 'Use.java Use.link'],
  ],
  [
    'Rust',
    {
      'Cargo.toml': '[package]\nname = "k"\n',
      'src/lib.rs': `pub trait Store { fn url(&self); }
        pub struct Disk;
        impl Store for Disk { fn url(&self) {} }
        pub fn link(disk: Disk) { disk.url(); }`,
    },
    ['src/lib.rs Disk.url', 'src/lib.rs link'],
  ],
  [
    'Go',
    {
      ...GO_MOD,
      'a.go': `package m
        type Store interface { url(); size() }
        type Disk struct{}
        func (Disk) url() {}
        func (Disk) size() {}
        type Page struct{}
        func (Page) url() {}
        func link(disk Disk, page Page) { disk.url() }
        func show(page Page) { page.url() }`,
    },
    ['a.go Disk.url?', 'a.go link?'],
  ],
])('the callers of a base method include its overrides and their callers: %s', async (_, files, expected) => {
  expect(await callersOf(await projectOf(files), 'Store.url')).toEqual(expected);
});

test('effects follow an interface to every type that satisfies it, through two layers and an embedded type', async () => {
  const store = (name: string) => `type ${name} struct{ db *sql.DB }
    func (s *${name}) Create() { s.db.Exec("INSERT INTO ${name} (id) VALUES (1)") }`;
  const whole = ['a', 'b', 'c', 'd'].map((name) => `${store(name)}\nfunc (s *${name}) Drop() {}`);
  const project = await projectOf({
    ...GO_MOD,
    'stores.go': `package m\nimport "database/sql"\n${[...whole, store('embedded'), store('unrelated')].join('\n')}
      type outer struct{ *embedded }
      func (outer) Drop() {}`,
    'service.go': `package m
      type Store interface { Create(); Drop() }
      type Adder interface { Add() }
      type Service struct{ store Store }
      func (s *Service) Add() { s.store.Create() }
      func Handle(adder Adder) { adder.Add() }`,
  });
  const { effects } = await project.effects('Handle');
  expect(effects.filter(({ kind }) => kind === 'table').map(({ name }) => name)).toEqual([
    'a',
    'b',
    'c',
    'd',
    'embedded',
  ]);
});

test.each([
  [
    'a.go',
    `package m
     import ("os"; "errors")
     type Pool struct{}
     func (Pool) Close() {}
     func standard() { f, _ := os.Open("x"); f.Close() }
     func handedBack(e error) { errors.Unwrap(e).Close() }`,
  ],
  [
    'a.py',
    `import copy, pathlib
class Pool:
    def Close(self): ...
def standard(): open('x').Close(); pathlib.Path('x').parent.open().Close()
def handedBack(x): copy.copy(x).Close()
`,
  ],
  [
    'a.ts',
    `import { open } from 'node:fs/promises';
     class Pool { Close() {} }
     async function standard() { (await open('x')).Close(); }
     async function handedBack() { (await open('x').then(make)).Close(); }`,
  ],
  [
    'src/lib.rs',
    `use std::fs::File;
     pub struct Pool;
     impl Pool { pub fn Close(&self) {} }
     fn standard() { File::open("x").unwrap().Close(); }
     fn handedBack() { File::open("x").map(make).unwrap().Close(); }`,
  ],
])('a standard library’s own value is no receiver of our methods: %s', async (path, text) => {
  const project = await projectOf({ ...GO_MOD, 'Cargo.toml': '[package]\nname = "k"\n', [path]: text });
  expect(await callersOf(project, 'Pool.Close')).toEqual([`${path} handedBack?`]);
});

test('nor is it in Java', async () => {
  const project = await projectOf({
    'Pool.java': `import java.nio.file.Files;
      class Pool {
        void close() {}
        void standard() { Files.newBufferedReader(null).close(); }
        void handedBack() { Files.lines(null).map(Maker::make).findFirst().get().close(); }
      }`,
  });
  expect(await callersOf(project, 'Pool.close')).toEqual(['Pool.java Pool.handedBack?']);
});

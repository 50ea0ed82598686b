// Fields as targets: who reads and who writes them, and what a change to one reaches.
import { describe, expect, test } from 'vitest';
import { type Files, makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

async function usesOf(files: Files, target: string): Promise<string[]> {
  const { callers } = await (await projectOf(files)).callers(target);
  return callers
    .map(({ symbol, access, kind, confidence }) => `${symbol} ${access ?? kind}${confidence === 'possible' ? '?' : ''}`)
    .sort();
}

async function diffOf(files: Record<string, string>, path: string, from: string, to: string) {
  const root = makeRepo(files);
  writeFiles(root, { [path]: (files[path] as string).replace(from, to) });
  return (await openAt(root)).diff();
}

const PYTHON = {
  'user.py': `from dataclasses import dataclass
@dataclass
class User:
    email: str
    age: int = 1
    def log_in(self):
        self.seen = True
class Team:
    email = make()
`,
  'use.py': `from user import User, Team
def make(): return User(email="a")
def read(u: User): return u.email, u.seen
def write(u: User): u.email += "b"
def other(t: Team): return t.email
def matched(u):
    match u:
        case User(email=e): return e
`,
  'loose.py': 'def guess(row): row.email = "c"\n',
  'test_make.py': 'from user import User\ndef test_it(): User("a")\n',
};

const GO = {
  'go.mod': 'module shop\n',
  'user/user.go': `package user
type User struct {
\tEmail string \`json:"email"\`
\tAge int
}
type Admin struct{ User }
`,
  'use/use.go': `package use
import ("shop/user"; "other/orm")
func Make() []user.User { return []user.User{{Email: "a"}} }
func Read(a *user.Admin) string { return a.Email }
func Write(u user.User) { u.Email, u.Age = "b", 2 }
func Guess() { orm.Load().Email = "c" }
`,
  'user/user_test.go': 'package user\nimport "testing"\nfunc TestIt(t *testing.T) { _ = User{"a", 1} }\n',
};

const JAVA = {
  'Box.java': `class Box {
  int size = 1;
  int size() { return size; }
  void grow() { size++; }
  void shadow(int size) { size = 2; }
}`,
  'Big.java': 'class Big extends Box { void reset() { size = 0; } int ask() { return size(); } }',
  'Point.java': 'record Point(int x) { static int of(Point p) { return p.x(); } }',
  'Loose.java': 'import orm.Db; class Loose { int guess() { return Db.load().size; } }',
};

const RUST = {
  'Cargo.toml': '[package]\nname = "shop"\n',
  'src/lib.rs': `pub struct Buffer {
    #[serde(rename = "n")]
    len: usize,
    cap: usize,
}
impl Buffer {
    fn new(len: usize) -> Self { Self { len, cap: 0 } }
    fn len(&self) -> usize { self.len }
    fn grow(&mut self) { self.len += 1; }
}
fn split(b: Buffer) -> usize { let Buffer { len, .. } = b; len }
fn ask(b: &Buffer) -> usize { b.len() }
fn guess() -> usize { orm::load().len }
`,
};

const TYPESCRIPT = {
  'user.ts': `export interface User {
  email: string;
  age: number;
}
export type Admin = User & { level: number };
export class Service { constructor(readonly repo: string) {} name() { return this.repo; } }
export const save = (user: User) => user;
export const load = (): Admin => JSON.parse('');
`,
  'use.ts': `import { load, save, type User } from './user';
export function make(email: string) { const u: User = { email, age: 1 }; return u; }
export function pass() { save({ email: 'a', age: 1 }); }
export function split({ email }: User) { return email; }
export function write() { load().email = 'b'; load().level++; }
export type Email = User['email'];
export class Member implements User { email = ''; age = 1; }
`,
  'loose.ts': 'export function guess(row: any) { return row.email; }\n',
  'typed.ts': "import type { User } from './user';\nexport const pass = (user: User) => user.age;\n",
};

describe('the uses of a field', () => {
  test('in Python', async () => {
    expect(await usesOf(PYTHON, 'User.email')).toEqual([
      'guess write?',
      'make write',
      'matched read',
      'read read',
      'write write',
    ]);
    expect(await usesOf(PYTHON, 'User.seen')).toEqual(['User.log_in write', 'read read']);
  });

  test('in Go, promoted ones too', async () => {
    expect(await usesOf(GO, 'User.Email')).toEqual(['Guess write?', 'Make write', 'Read read', 'Write write']);
  });

  test('in Java, beside a method of the same name', async () => {
    expect(await usesOf(JAVA, 'Box.size (field)')).toEqual([
      'Big.reset write',
      'Box.grow write',
      'Box.size read',
      'Loose.guess read?',
    ]);
    expect(await usesOf(JAVA, 'Box.size')).toEqual(['Big.ask calls']);
    expect(await usesOf(JAVA, 'Point.x')).toEqual(['Point.of read']);
  });

  test('in Rust, beside a method of the same name', async () => {
    expect(await usesOf(RUST, 'Buffer.len (field)')).toEqual([
      'Buffer.grow write',
      'Buffer.len read',
      'Buffer.new write',
      'guess read?',
      'split read',
    ]);
    expect(await usesOf(RUST, 'Buffer.len')).toEqual(['ask calls']);
  });

  test('in TypeScript', async () => {
    expect(await usesOf(TYPESCRIPT, 'User.email')).toEqual([
      'Email read',
      'Member.email references',
      'guess read?',
      'make write',
      'pass write',
      'split read',
      'write write',
    ]);
    expect(await usesOf(TYPESCRIPT, 'Admin.level')).toEqual(['write write']);
    expect(await usesOf(TYPESCRIPT, 'Service.repo')).toEqual(['Service.name read']);
  });

  test('in JavaScript and JSX', async () => {
    const files = {
      'a.js': 'export class Cart { constructor() { this.items = []; } count() { return this.items.length; } }',
      'b.tsx':
        'type Props = { title: string };\nconst Card = (p: Props) => p.title;\nconst Page = () => <Card title="a" />;',
    };
    expect(await usesOf(files, 'Cart.items')).toEqual(['Cart.constructor write', 'Cart.count read']);
    expect(await usesOf(files, 'Props.title')).toEqual(['Card read', 'Page write']);
  });

  test('a bare name still means the function that has it', async () => {
    const files = { 'a.py': 'class A:\n    load = 1\n', 'b.py': 'def load(): pass\ndef run(): load()\n' };
    expect(await usesOf(files, 'load')).toEqual(['run calls']);
  });
});

describe('a change to a field', () => {
  const reached = ({ dependents }) => dependents.map(({ path, confidence }) => `${path} ${confidence}`).sort();

  test('surely reaches those who name it, and possibly those who have its type', async () => {
    const python = await (await projectOf(PYTHON)).blast('User.email');
    expect(reached(python)).toEqual(['loose.py possible', 'test_make.py possible', 'use.py exact']);
    expect(python.tests).toEqual(['test_make.py']);
    const typescript = await (await projectOf(TYPESCRIPT)).blast('User.email');
    expect(reached(typescript)).toEqual(['loose.ts possible', 'typed.ts possible', 'use.ts exact']);
  });

  test.each([
    [PYTHON, 'user.py', 'age: int = 1', 'age: int = 2', 'User.age'],
    [GO, 'user/user.go', '"email"', '"mail"', 'User.Email'],
    [JAVA, 'Box.java', 'size = 1', 'size = 3', 'Box.size (field)'],
    [RUST, 'src/lib.rs', '"n"', '"m"', 'Buffer.len (field)'],
    [TYPESCRIPT, 'user.ts', 'age: number', 'age: string', 'User.age'],
  ])('is named alone in a diff (%#)', async (files, path, from, to, field) => {
    expect((await diffOf(files, path, from, to)).changed.flatMap(({ symbols }) => symbols)).toEqual([field]);
  });

  test.each([
    ['added', 'age: int = 1', 'name: str\n    age: int = 1'],
    ['removed', '    age: int = 1\n', ''],
    ['moved', 'email: str\n    age: int = 1', 'age: int = 1\n    email: str'],
  ])('that is %s reaches what constructs the type', async (_how, from, to) => {
    const impact = await diffOf(PYTHON, 'user.py', from, to);
    expect(reached(impact)).toContain('test_make.py exact');
    expect(impact.tests).toEqual(['test_make.py']);
  });

  test('that is renamed reaches what may use its old name', async () => {
    expect(reached(await diffOf(PYTHON, 'user.py', 'email: str', 'mail: str'))).toContain('loose.py possible');
    expect(reached(await diffOf(TYPESCRIPT, 'user.ts', 'email: s', 'mail: s'))).toContain('loose.ts possible');
  });
});

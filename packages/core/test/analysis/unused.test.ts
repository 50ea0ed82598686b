import { describe, expect, test } from 'vitest';
import type { Files } from '#test/folders.js';
import { projectOf } from '#test/project.js';

async function unusedIn(files: Files, folder?: string): Promise<string[]> {
  const { unused } = await (await projectOf(files)).unused(folder);
  return unused.map(
    ({ path, symbol, kind, confidence, onlyTests }) =>
      `${confidence} ${kind} ${path}${symbol && `#${symbol}`}${onlyTests ? ' (tests)' : ''}`,
  );
}

const APP = {
  'package.json': '{"private": true}',
  'src/main.ts': "import { total } from './cart';\nconsole.log(total());",
  'src/cart.ts': 'export function total() { return 1; }',
};
const withCart = (code: string): Files => ({ ...APP, 'src/cart.ts': `${APP['src/cart.ts']}\n${code}` });
const ORPHAN = 'export function oldPrice() { return 2; }';

describe('files', () => {
  test('a file that nothing imports can go, and what only it uses follows', async () => {
    const files = {
      ...APP,
      'src/old.ts': "import { oldPrice } from './price';\nexport const old = () => oldPrice();",
      'src/price.ts': ORPHAN,
      'src/ping.ts': "import { pong } from './pong';\nexport const ping = () => pong();",
      'src/pong.ts': "import { ping } from './ping';\nexport const pong = () => ping();",
    };
    expect(await unusedIn(files)).toEqual([
      'exact file src/old.ts',
      'possible file src/ping.ts',
      'possible file src/pong.ts',
      'possible file src/price.ts',
    ]);
  });

  test.each<[string, Files]>([
    ['a script of the manifest', { 'package.json': '{"scripts": {"x": "tsx src/old.ts"}}' }],
    ['a built path in a Dockerfile', { Dockerfile: 'CMD ["node", "dist/old.js"]' }],
    ['a workflow', { '.github/workflows/ci.yml': 'steps:\n  - run: node src/old.ts' }],
    ['a page', { 'index.html': '<script type="module" src="/src/old.ts"></script>' }],
    ['a handler in a config', { 'serverless.yml': 'handler: src/old.oldPrice' }],
    ['a path in code', { 'src/index.ts': "fork(join(here, 'old.js'));" }],
    ['a glob in code', { 'src/index.ts': "connect({ entities: ['dist/**/old*.js'] });" }],
    ['a wildcard among the exports', { 'package.json': '{"name": "x", "exports": {"./*": "./src/*.ts"}}' }],
    ['a published barrel', { 'package.json': '{"main": "src/all.ts"}', 'src/all.ts': "export * from './old';" }],
    ['an ignored file', { 'cograph.json': '{"ignore": ["extra"]}', 'extra/a.ts': "import '../src/old';" }],
  ])('%s keeps a file', async (_, files) => {
    expect(await unusedIn({ ...APP, 'src/old.ts': ORPHAN, ...files })).toEqual([]);
  });

  test('a URL does not name a file, but the end of a path does', async () => {
    const files = (cli: string): Files => ({ ...APP, 'src/old.ts': ORPHAN, 'src/cli.ts': cli });
    expect(await unusedIn(files("go('/old');"))).toEqual(['exact file src/old.ts']);
    expect(await unusedIn(files("go(__dirname + '/old');"))).toEqual([]);
  });

  test('scripts, configs, migrations and what a framework loads are not unused', async () => {
    const paths = ['scripts/a.ts', 'vite.config.ts', 'db/migrations/1.ts', 'src/app/sitemap.ts', 'src/a.stories.ts'];
    const manifest = '{"private": true, "dependencies": {"next": "15"}}';
    const files = { ...APP, 'package.json': manifest, ...Object.fromEntries(paths.map((path) => [path, ORPHAN])) };
    expect(await unusedIn(files)).toEqual([]);
  });

  test('a computed import leaves an unimported file in doubt, and says where', async () => {
    const project = await projectOf({ ...APP, 'src/old.ts': ORPHAN, 'src/index.ts': 'await import(process.argv[2]);' });
    const { unused, unknowns } = await project.unused();
    expect(unused).toMatchObject([{ path: 'src/old.ts', confidence: 'possible' }]);
    expect(unknowns).toMatchObject([{ path: 'src/index.ts', code: 'computed_import' }]);
  });

  test('a folder narrows the list, and users outside it count', async () => {
    const files = { ...APP, 'src/a/old.ts': ORPHAN, 'src/ab/old.ts': ORPHAN };
    expect(await unusedIn(files, 'src/a')).toEqual(['exact file src/a/old.ts']);
    expect(await unusedIn(files, 'src/cart.ts')).toEqual([]);
    await expect(unusedIn(files, 'total')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(unusedIn(files, '../x')).rejects.toMatchObject({ code: 'OUTSIDE_ROOT' });
  });
});

describe('TypeScript', () => {
  test('tells what can go from what is only exported in vain, or only tested', async () => {
    const code = [
      'export function gone() { return gone() + round(); }',
      'export function round() { return 1; }',
      'function helper() {}',
      'export function checked() {}',
      'export const server = listen();',
    ];
    const files = { ...withCart(code.join('\n')), 'src/cart.test.ts': "import { checked } from './cart';\nchecked();" };
    expect(await unusedIn(files)).toEqual([
      'exact export src/cart.ts#gone',
      'possible needless_export src/cart.ts#round',
      'exact declaration src/cart.ts#helper',
      'possible export src/cart.ts#checked (tests)',
      'possible export src/cart.ts#server',
    ]);
  });

  test.each<[string, Files]>([
    ['a barrel names it', { 'src/b.ts': "export { oldPrice } from './cart';", 'src/cli.ts': "import './b';" }],
    ['an import binds it', { 'src/b.ts': "import { oldPrice } from './cart';", 'src/cli.ts': "import './b';" }],
    ['its module is taken whole', { 'src/cli.ts': "import * as all from './cart';\nrun(all);" }],
    ['a test spies on it', { 'src/a.test.ts': "import * as c from './cart';\nvi.spyOn(c, 'oldPrice');" }],
    ['it may be imported automatically', { 'src/cli.ts': 'oldPrice();\nexport {};' }],
    ['a config names it', { 'jobs.yml': 'run: oldPrice' }],
  ])('an export is not certain when %s', async (_, files) => {
    expect(await unusedIn({ ...withCart(ORPHAN), ...files })).not.toContain('exact export src/cart.ts#oldPrice');
  });

  test('a helper that only unused code uses follows it, and a strict compiler needs both to go', async () => {
    const files = withCart('function round() { return 1; }\nexport function gone() { return round(); }');
    const helper = 'possible declaration src/cart.ts#round';
    expect(await unusedIn(files)).toEqual([helper, 'exact export src/cart.ts#gone']);
    const strict = { ...files, 'tsconfig.json': '{"compilerOptions": {"noUnusedLocals": true}}' };
    expect(await unusedIn(strict)).toEqual([helper, 'possible export src/cart.ts#gone']);
  });

  test('a namesake that is bound elsewhere is no user', async () => {
    const files = { ...withCart(ORPHAN), 'src/cli.ts': "import { oldPrice } from 'node:x';\noldPrice();" };
    expect(await unusedIn(files)).toEqual(['exact export src/cart.ts#oldPrice']);
  });

  test('members: not overrides, contracts, data or hooks', async () => {
    const files = {
      ...APP,
      'src/cli.ts': "import { Box, Job } from './box';\nnew Box().open();\nnew Job();",
      'src/job.ts': 'export interface Sized { measure(): number }',
      'src/box.ts': `import type { Sized } from './job';
export class Box implements Sized {
  label = '';
  open() {}
  measure() { return 1; }
  toJSON() {}
  shake() {}
  private rattle() {}
}
export class Job extends HTMLElement {
  perform() {}
}`,
    };
    expect(await unusedIn(files)).toEqual(['exact member src/box.ts#Box.shake', 'exact member src/box.ts#Box.rattle']);
  });

  test('a method of an object that a package may get is only possibly unused', async () => {
    const cli = "import { mount } from 'editor';\nimport { View } from './cart';\nmount(new View());";
    const files = { ...withCart('export class View {\n  stopEvent() {}\n}'), 'src/cli.ts': cli };
    expect((await unusedIn(files)).filter((one) => one.startsWith('exact'))).toEqual([]);
  });
});

test('Python', async () => {
  const files = {
    'shop/__init__.py': '',
    'shop/__main__.py': 'from shop.cart import Cart\nCart().total()\nHOOK = "shop.hooks.on_sale"\n',
    'shop/hooks.py': 'def on_sale():\n    pass\n',
    'shop/old.py': 'def old_price():\n    pass\n',
    'shop/cart.py': `import atexit
class Cart:
    size = 1
    def __len__(self):
        return 0
    def total(self):
        return getattr(self, 'by_name')()
    def by_name(self):
        pass
    def _forgotten(self):
        pass
@atexit.register
def at_end():
    pass
def gone():
    pass
`,
  };
  expect(await unusedIn(files)).toEqual([
    'exact member shop/cart.py#Cart._forgotten',
    'exact export shop/cart.py#gone',
    'exact file shop/old.py',
  ]);
  const library = { ...files, 'pyproject.toml': '[build-system]\n[project]\nname = "shop"\n' };
  expect(await unusedIn(library)).toEqual(['exact member shop/cart.py#Cart._forgotten']);
});

test('Go', async () => {
  const files = {
    'go.mod': 'module example.com/shop\n',
    'main.go': 'package main\nimport "example.com/shop/internal/cart"\nfunc main() { cart.New() }\nfunc gone() {}\n',
    'internal/cart/cart.go': `package cart
type sized interface{ size() int }
type Cart struct{ Label string \`json:"label"\` }
func New() sized { return Cart{} }
func (c Cart) size() int { return 0 }
func (c Cart) String() string { return "" }
func (c Cart) shake() {}
func (c Cart) Rattle() {}
func init() {}
func Old() {}
`,
  };
  expect(await unusedIn(files)).toEqual([
    'exact member internal/cart/cart.go#Cart.shake',
    'possible member internal/cart/cart.go#Cart.Rattle',
    'exact export internal/cart/cart.go#Old',
    expect.stringMatching(/^exact \w+ main.go#gone$/),
  ]);
});

test('Java', async () => {
  const files = {
    'pom.xml': '<project><artifactId>spring-boot-maven-plugin</artifactId></project>',
    'src/main/java/shop/App.java': `package shop;
public class App implements Runnable {
  private static final long serialVersionUID = 1L;
  public static void main(String[] args) { new App(); }
  public void run() {}
  public String getLabel() { return ""; }
}`,
    'src/main/java/shop/Cart.java': 'package shop;\n@org.springframework.stereotype.Service\npublic class Cart {}',
    'src/main/java/shop/Old.java': 'package shop;\npublic class Old {\n  void shake() {}\n}',
    'src/main/java/shop/Cli.java':
      'package shop;\nclass Cli {\n  public static void main(String[] args) {}\n  private void gone() {}\n}',
  };
  expect(await unusedIn(files)).toEqual([
    'exact member src/main/java/shop/Cli.java#Cli.gone',
    'exact file src/main/java/shop/Old.java',
  ]);
});

test('Rust', async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/main.rs': 'mod cart;\nfn main() { cart::Cart.total(); }\n',
    'src/cart.rs': `pub struct Cart;
impl Cart {
    pub fn total(&self) {}
    pub fn shake(&self) {}
}
impl Drop for Cart {
    fn drop(&mut self) {}
}
pub fn gone() {}
#[no_mangle]
pub fn for_c() {}
fn checked() {}
#[cfg(test)]
mod tests {
    #[test]
    fn works() { super::checked(); }
}
`,
  };
  expect(await unusedIn(files)).toEqual([
    'exact member src/cart.rs#Cart.shake',
    'exact export src/cart.rs#gone',
    expect.stringMatching(/^possible \w+ src\/cart.rs#checked \(tests\)$/),
  ]);
  const library = { ...files, 'src/lib.rs': 'pub mod cart;\n' };
  expect((await unusedIn(library)).filter((one) => one.startsWith('exact'))).toEqual([]);
});

describe('routes and columns', () => {
  const server = ['orders', 'users', 'legacy', 'health'].map((name) => `app.get('/api/${name}', (q, r) => r.end());`);
  const files = {
    'package.json': '{"private": true, "dependencies": {"express": "5"}}',
    'src/server.ts': ["import express from 'express';", 'const app = express();', ...server].join('\n'),
  };

  test('a route is listed only where the project is the client of most', async () => {
    expect(await unusedIn(files)).toEqual([]);
    const client = { 'src/main.ts': "fetch('/api/orders');\nfetch('/api/users');" };
    expect(await unusedIn({ ...files, ...client })).toEqual(['possible route src/server.ts#GET /api/legacy']);
    expect(await unusedIn({ ...files, ...client, 'API.md': 'Call `/api/legacy`.' })).toEqual([]);
    expect(await unusedIn({ ...files, ...client, 'src/cli.ts': "linkTo('shop-legacy');" })).toEqual([]);
  });

  test('a column that no code names is possibly unused', async () => {
    const schema = 'CREATE TABLE users (\n id int,\n email text,\n nick_name text,\n fax_number text\n);';
    const main = "const user = db.query('SELECT email FROM users');\nshow(user.nickName);";
    expect(await unusedIn({ 'schema.sql': schema, 'src/main.ts': main })).toEqual([
      'possible column schema.sql#users.fax_number',
    ]);
  });
});

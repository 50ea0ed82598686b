import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const MODULE = { 'go.mod': 'module example.com/shop\n\ngo 1.22\n' };
const CART = 'package cart\n\nfunc Total() int { return 1 }\n\nfunc Count() int { return 2 }\n';
const testing = (name: string, body = '', pkg = 'cart') =>
  `package ${pkg}\n\nimport "testing"\n\nfunc ${name}(t *testing.T) { ${body} }\n`;

async function selected(files, ...targets: string[]) {
  const { tests, commands, withoutRunner } = await (await projectOf(files)).tests(targets);
  return { tests, withoutRunner, commands: commands.map(({ cwd, argv }) => `${cwd}> ${argv.join(' ')}`).sort() };
}

test('names the tests, fuzz targets and examples of a file, unless its whole package runs', async () => {
  const files = {
    ...MODULE,
    'cart/cart.go': CART,
    'cart/count_test.go': testing('TestCount', 'Count()'),
    'cart/total test.x_test.go': `\uFEFFpackage cart_test
import ("testing"; "example.com/shop/cart")
func TestÜber(t *testing.T) { cart.Total() }
func Testify() {}
func FuzzTotal(f *testing.F) {}
func BenchmarkTotal(b *testing.B) {}
func ExampleCount() {}
func ExampleTotal() {
  // Output: 1
}
`.replaceAll('\n', '\r\n'),
  };
  expect((await selected(files, 'cart/cart.go#Total')).commands).toEqual([
    '.> go test -count=1 -run ^(TestÜber|FuzzTotal|ExampleTotal)$ ./cart',
  ]);
  expect((await selected(files, 'go.mod')).commands).toEqual(['.> go test -count=1 ./cart']);
});

test('packages share a pattern unless it would run a namesake', async () => {
  const files = {
    ...MODULE,
    'a/x_test.go': testing('TestX', '', 'a'),
    'a/y_test.go': testing('TestY', '', 'a'),
    'b/x_test.go': testing('TestX', '', 'b'),
    'b/y_test.go': testing('TestY', '', 'b'),
  };
  const commandsFor = async (...targets: string[]) => (await selected(files, ...targets)).commands;
  expect(await commandsFor('a/x_test.go#TestX', 'b/x_test.go#TestX')).toEqual([
    '.> go test -count=1 -run ^(TestX)$ ./a ./b',
  ]);
  expect(await commandsFor('a/x_test.go#TestX', 'b/y_test.go#TestY')).toHaveLength(2);
});

test('turns on build tags, and leaves out what is never run here', async () => {
  const { tests, commands } = await selected(
    {
      ...MODULE,
      'a_test.go': `//go:build (integration || e2e) && !plan9 && go1.20\n\n${testing('TestA')}`,
      'b_test.go': `// +build slow,race\n\n${testing('TestB')}`,
      'c_test.go': `//go:build !integration\n\n${testing('TestC')}`,
      'd_test.go': `//go:build ignore\n\n${testing('TestD')}`,
      'e_plan9_test.go': testing('TestE'),
      'f_wasm_test.go': testing('TestF'),
      '_g_test.go': testing('TestG'),
      'testdata/h_test.go': testing('TestH'),
      'helpers_test.go': 'package cart\n\ntype mock struct{}\n\nfunc (mock) TestConnection() error { return nil }\n',
    },
    'go.mod',
  );
  expect(tests).toEqual(['a_test.go', 'b_test.go', 'c_test.go']);
  expect(commands).toEqual([
    '.> go test -count=1 -race -tags=slow -run ^(TestB)$ .',
    '.> go test -count=1 -run ^(TestC)$ .',
    '.> go test -count=1 -tags=e2e -run ^(TestA)$ .',
  ]);
});

test('runs each module from its folder, and without the workspace that leaves it out', async () => {
  const files = {
    'go.work': 'go 1.22\n\nuse (\n  .\n  ./api\n)\n',
    ...MODULE,
    'a_test.go': testing('TestA'),
    'api/go.mod': 'module example.com/api\n',
    'api/v1/a_test.go': testing('TestA'),
    '_tools/go.mod': 'module example.com/tools\n',
    '_tools/a_test.go': testing('TestA'),
  };
  expect((await selected(files, 'go.work')).commands).toEqual([
    '.> go test -count=1 .',
    '_tools> env GOWORK=off go test -count=1 .',
    'api> go test -count=1 ./v1',
  ]);
});

test.each(['func TestMain(m *testing.M) { Count(); m.Run() }', 'func init() { Count() }'])(
  '%s governs its package alone',
  async (setup) => {
    const files = {
      ...MODULE,
      'cart/cart.go': CART,
      'cart/main_test.go': `package cart\n\nimport "testing"\n\n${setup}\n`,
      'cart/a_test.go': testing('TestA', '', 'cart_test'),
      'cart/inner/b_test.go': testing('TestB', '', 'inner'),
    };
    expect((await selected(files, 'cart/cart.go#Count')).tests).toEqual(['cart/a_test.go']);
  },
);

test('a suite’s methods and Ginkgo’s specs are run through a function of another file', async () => {
  const files = {
    ...MODULE,
    'cart.go': CART,
    'other_test.go': testing('TestOther'),
    'run_test.go': `${testing('TestCart', 'suite.Run(t, newSuite())')}
type Base struct{ suite.Suite }
type CartSuite struct{ Base }
func newSuite() *CartSuite { return &CartSuite{} }
`,
    'methods_test.go': 'package cart\n\nfunc (s *Base) TestTotal() { Total() }\n',
    'boot_test.go': testing('TestSpecs', 'RunSpecs(t, "cart")'),
    'spec_test.go':
      'package cart\n\nimport . "github.com/onsi/ginkgo/v2"\n\nvar _ = Describe("count", func() { It("counts", func() { Count() }) })\n',
  };
  expect((await selected(files, 'methods_test.go#Base.TestTotal')).commands.join()).toMatch(/-run \^\(TestCart\)\$/);
  const { tests, commands } = await selected(files, 'cart.go#Count');
  expect(tests).toContain('spec_test.go');
  expect(commands.join()).toMatch(/TestSpecs|count=1 \.$/);
});

test.each([
  '"go", "run", "../cmd/shop"',
  '"go", "build", "-o", t.TempDir(), "./cmd/shop"',
  '"go", "run", "example.com/shop/cmd/shop", "--help"',
  '"go", "run", "../cmd/shop/main.go"',
  '"go", "install", "./cmd/..."',
])('exec.Command(%s) depends on that program', async (args) => {
  const files = {
    ...MODULE,
    'cart/cart.go': CART,
    'cmd/shop/main.go': 'package main\n\nimport "example.com/shop/cart"\n\nfunc main() { cart.Total() }\n',
    'e2e/cli_test.go': `package e2e\n\nimport ("os/exec"; "testing")\n\nfunc TestCli(t *testing.T) { exec.Command(${args}).Run() }\n`,
  };
  const { dependents } = await (await projectOf(files)).blast('cart/cart.go#Total');
  expect(dependents.map(({ path }) => path)).toContain('e2e/cli_test.go');
  expect((await selected(files, 'cart/cart.go#Total')).tests).toEqual(['e2e/cli_test.go']);
});

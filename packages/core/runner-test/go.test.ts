import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commitAll, makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { statuses } from './support.js';

const cart = (total = '1', count = '2') => `package cart

type Counter interface{ Count() int }

func Total() int { return ${total} }

func Count() int { return ${count} }

func Either(isTotal bool) int {
	if isTotal {
		return Total()
	}
	return Count()
}
`;
const checking = (name: string, check: string, imports = '') =>
  `package cart\n\nimport (\n"testing"\n${imports}\n)\n\nfunc ${name}(t *testing.T) {\n${check}\n}\n`;
const unless = (condition: string) => `if !(${condition}) { t.Fatal("wrong sum") }`;

const [TOTAL, COUNT, TAGGED] = ['(a) [é] $total', 'count', 'tagged'].map((name) => `my shop/cart/x ${name}_test.go`);
const SHOP = {
  'my shop/go.mod': 'module example.com/shop\n\ngo 1.20\n',
  'my shop/cart/cart.go': cart(),
  [TOTAL]: checking('TestÜber', unless('Either(true) == 1')),
  [COUNT]: checking('TestÜberCount', unless('Either(false) == 2')),
  [TAGGED]: `//go:build integration\n\n${checking('TestTagged', unless('Total() == 1'))}`,
};

test('fails for a broken function and for code that does not compile, and shows why', async () => {
  const root = makeRepo({ ...SHOP, 'go.work': 'go 1.20\n' });
  const project = await openAt(root);
  expect((await project.runTests(['my shop/cart/cart.go'])).problems).toEqual([]);

  writeFiles(root, { 'my shop/cart/cart.go': cart('3') });
  const lines: string[] = [];
  const run = await project.runTests([], { onOutput: (line) => lines.push(line) });
  expect(statuses(run)).toEqual({ [TOTAL]: 'failed', [COUNT]: 'passed', [TAGGED]: 'failed' });
  expect(lines.join('\n')).toContain('wrong sum');
  expect(lines.join('\n')).not.toMatch(/"Action"|=== RUN/);

  writeFiles(root, { 'my shop/cart/cart.go': cart('"one"') });
  expect(Object.values(statuses(await project.runTests()))).toEqual(['failed', 'failed', 'failed']);
});

test('fails if TestMain runs nothing', async () => {
  const main = 'package cart\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n';
  const run = await (await openAt(makeRepo({ ...SHOP, 'my shop/cart/main_test.go': main }))).runTests([TOTAL]);
  expect([run.passed, statuses(run)[TOTAL]]).toEqual([false, 'empty']);
});

test('tells the methods of a testify suite apart by file', async () => {
  const root = makeRepo({
    'go.mod': 'module example.com/shop\n\ngo 1.20\n\nrequire github.com/stretchr/testify v1.10.0\n',
    'cart.go': cart(),
    'run_test.go': `${checking('TestCart', 'suite.Run(t, new(Cart))', '"github.com/stretchr/testify/suite"')}\ntype Cart struct{ suite.Suite }\n`,
    'total_test.go': 'package cart\n\nfunc (s *Cart) TestTotal() { s.Equal(1, Total()) }\n',
    'count_test.go': 'package cart\n\nfunc (s *Cart) TestCount() { s.Equal(2, Count()) }\n',
  });
  execFileSync('go', ['mod', 'tidy'], { cwd: root, stdio: 'pipe' });
  writeFiles(root, { 'cart.go': cart('3') });
  const run = await (await openAt(root)).runTests(['go.mod']);
  expect(statuses(run)).toEqual({ 'count_test.go': 'passed', 'run_test.go': 'failed', 'total_test.go': 'failed' });
});

test('a record narrows the selection, but not for a test that starts a process', async () => {
  const started = 'my shop/cart/cli_test.go';
  const root = makeRepo({
    ...SHOP,
    'my shop/cmd/main.go': 'package main\n\nimport "example.com/shop/cart"\n\nfunc main() { print(cart.Total()) }\n',
    [started]: checking(
      'TestCli',
      `out, _ := exec.Command("go", "run", "../cmd").CombinedOutput()\n${unless('string(out) == "1"')}`,
      '"os/exec"',
    ),
  });
  const project = await openAt(root);
  expect((await project.recordTests()).problems).toEqual([]);
  commitAll(root);
  writeFiles(root, { 'my shop/cart/cart.go': cart('3') });
  expect(statuses(await project.runTests())).toEqual({ [TOTAL]: 'failed', [TAGGED]: 'failed', [started]: 'failed' });
});

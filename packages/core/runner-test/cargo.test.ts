import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { statuses } from './support.js';

const CHECK = '#[test]\nfn adds() { assert_eq!(shop::cart::total(), 1); }\n';
const cart = (total: string, documented = '1') => `/// \`\`\`
/// assert_eq!(shop::cart::total(), ${documented});
/// \`\`\`
pub fn total() -> u8 { ${total} }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(super::total(), 1); }
}
`;
const CART = 'my shop/src/(a) [é] $cart.rs';
const SHOP = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml': '[workspace]\nmembers = ["my shop"]\nresolver = "2"\n',
  'my shop/Cargo.toml': `[package]
name = "shop"
version = "0.1.0"
edition = "2021"
[features]
db = []
[[test]]
name = "own"
path = "checks/own check.rs"
harness = false
required-features = ["db"]
`,
  'my shop/src/lib.rs': '#[path = "(a) [é] $cart.rs"]\npub mod cart;\n',
  [CART]: cart('1'),
  'my shop/src/main.rs': 'fn main() { print!("{}", shop::cart::total()); }\n',
  'my shop/checks/own check.rs': 'fn main() { assert_eq!(shop::cart::total(), 1); }\n',
  'my shop/tests/it/main.rs': 'mod r#type;\nmod other;\n',
  'my shop/tests/it/type.rs': CHECK,
  'my shop/tests/it/other.rs': '#[test]\nfn calls() { shop::cart::total(); }\n',
  'my shop/tests/cli.rs': `#[test]
fn prints() { assert_eq!(std::process::Command::new(env!("CARGO_BIN_EXE_shop")).output().unwrap().stdout, b"1"); }
`,
};

test('fails for a broken function, in each kind of target', async () => {
  const root = makeRepo(SHOP);
  const project = await openAt(root);
  expect((await project.runTests([CART])).problems).toEqual([]);

  writeFiles(root, { [CART]: cart('2') });
  expect(statuses(await project.runTests())).toEqual({
    [CART]: 'failed',
    'my shop/checks/own check.rs': 'failed',
    'my shop/tests/cli.rs': 'failed',
    'my shop/tests/it/other.rs': 'passed',
    'my shop/tests/it/type.rs': 'failed',
  });

  writeFiles(root, { [CART]: cart('1', '2') });
  const run = await project.runTests([CART]);
  expect([run.passed, statuses(run)[CART]]).toEqual([false, 'passed']);
});

test('fails if a file runs no test', async () => {
  const root = makeRepo({
    ...SHOP,
    'my shop/tests/none.rs': `#![cfg(never_set)]\n${CHECK}`,
    'my shop/tests/ignored.rs': `#[ignore]\n${CHECK}`,
  });
  const run = await (await openAt(root)).runTests(['my shop/tests/none.rs', 'my shop/tests/ignored.rs']);
  expect(run.passed).toBe(false);
  expect(statuses(run)).toEqual({ 'my shop/tests/ignored.rs': 'skipped', 'my shop/tests/none.rs': 'empty' });
});

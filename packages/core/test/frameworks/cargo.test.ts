import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const manifest = (rest = '', name = 'shop') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
const TEST = '#[test]\nfn works() {}\n';
const INLINE = `#[cfg(test)]\nmod tests {\n${TEST}}\n`;

async function selected(files, ...targets: string[]) {
  const { tests, commands, withoutRunner } = await (await projectOf(files)).tests(targets);
  return { tests, withoutRunner, commands: commands.map(({ cwd, argv }) => `${cwd}> ${argv.join(' ')}`).sort() };
}

test('runs inline tests by their module’s path, in each crate that has it', async () => {
  const { commands } = await selected(
    {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n',
      'crates/a/Cargo.toml': manifest(),
      'crates/a/src/lib.rs': 'mod cart;\nmod outer { mod r#type; }\n#[path = "odd name.rs"]\nmod moved;\n',
      'crates/a/src/main.rs': 'mod cart;\nfn main() {}\n',
      'crates/a/src/cart.rs': '#[cfg(test)]\nmod tests;\n',
      'crates/a/src/cart/tests.rs': TEST,
      'crates/a/src/outer/type.rs': INLINE,
      'crates/a/src/odd name.rs': INLINE,
      'crates/b/Cargo.toml': manifest('', 'b'),
      'crates/b/src/bin/tool/main.rs': `fn main() {}\n${INLINE}`,
    },
    'Cargo.toml',
  );
  expect(commands).toEqual([
    'crates/a> cargo test --bin shop -- cart::tests::',
    'crates/a> cargo test --lib -- cart::tests:: moved:: type::',
    'crates/b> cargo test --bin tool',
  ]);
});

test('finds integration tests by the layout and the manifest, and leaves out their helpers', async () => {
  const { tests, commands } = await selected(
    {
      'Cargo.toml': manifest(`
[[test]]
name = "own"
path = "checks/own.rs"
harness = false
required-features = ["db"]
[[test]]
name = "off"
test = false
`),
      'checks/own.rs': 'fn main() {}\n',
      'tests/off.rs': TEST,
      'tests/api.rs': `mod common;\nmod util;\n${TEST}`,
      'tests/util.rs': 'thread_local! { static A: u8 = 1; }\npub fn help() {}\n',
      'tests/common/mod.rs': 'pub fn help() {}\n',
      'tests/it/main.rs': 'mod cart;\nmod made;\n',
      'tests/it/cart.rs': TEST,
      'tests/it/made.rs': 'case!(adds, 1, 2);\n',
    },
    'Cargo.toml',
  );
  expect(tests).toEqual(['checks/own.rs', 'tests/api.rs', 'tests/it/cart.rs', 'tests/it/made.rs']);
  expect(commands).toEqual([
    '.> cargo test --test api',
    '.> cargo test --test it -- cart:: made::',
    '.> cargo test --test own --features db',
  ]);
});

test('turns on the features that a file needs, leaves out other systems, and names tests that no crate has', async () => {
  const { commands, withoutRunner } = await selected(
    {
      'Cargo.toml': manifest('[features]\ndefault = ["std"]\nstd = []\njson = []\nyaml = []\n'),
      'src/lib.rs':
        '#[cfg(all(feature = "std", feature = "json"))]\nmod json;\n#[cfg(target_os = "redox")]\nmod redox;\n',
      'src/json.rs': INLINE,
      'src/redox.rs': INLINE,
      'src/lost.rs': INLINE,
      'tests/yaml.rs': `#![cfg(feature = "yaml")]\n${TEST}`,
    },
    'Cargo.toml',
  );
  expect(commands).toEqual([
    '.> cargo test --lib --features json -- json::',
    '.> cargo test --test yaml --features yaml',
  ]);
  expect(withoutRunner).toEqual(['src/lost.rs']);
});

test('doc tests run with any other test of their package', async () => {
  const files = { 'src/lib.rs': `/// \`\`\`\n/// shop::f();\n/// \`\`\`\npub fn f() {}\n${INLINE}` };
  const commandsWith = async (text: string) =>
    (await selected({ ...files, 'Cargo.toml': text }, 'src/lib.rs')).commands;
  expect(await commandsWith(manifest())).toEqual(['.> cargo test --doc', '.> cargo test --lib']);
  expect(await commandsWith(manifest('[lib]\ndoctest = false\n'))).toEqual(['.> cargo test --lib']);
  expect(await commandsWith('[package')).toContain('.> cargo test --lib');
});

test('follows an edit of the modules', async () => {
  const root = makeFolder({
    'Cargo.toml': manifest(),
    'src/lib.rs': '#[cfg(target_os = "redox")]\nmod cart;\n',
    'src/cart.rs': INLINE,
  });
  const project = await openAt(root);
  expect((await project.tests(['src/cart.rs'])).tests).toEqual([]);
  writeFiles(root, { 'src/lib.rs': 'mod cart;\n' });
  expect((await project.tests(['src/cart.rs'])).tests).toEqual(['src/cart.rs']);
});

test.each([
  ['Command::new(env!("CARGO_BIN_EXE_shop"))', []],
  ['Command::cargo_bin("shop")', []],
  ['cargo_bin_cmd!()', ['tests/cli.rs']],
])('%s depends on the binary', async (start, forOther) => {
  const files = {
    'Cargo.toml': manifest(),
    'src/lib.rs': 'pub fn total() {}\n',
    'src/main.rs': 'fn main() { shop::total(); }\n',
    'src/bin/other.rs': 'fn main() {}\n',
    'tests/common/mod.rs': `pub fn start() { ${start}; }\n`,
    'tests/cli.rs': 'mod common;\n#[test]\nfn runs() { common::start(); }\n',
    'tests/plain.rs': TEST,
  };
  expect((await selected(files, 'src/lib.rs#total')).tests).toEqual(['tests/cli.rs']);
  expect((await selected(files, 'src/bin/other.rs#main')).tests).toEqual(forOther);
});

test('a case of trybuild selects the test that compiles it', async () => {
  const files = {
    'Cargo.toml': manifest(),
    'tests/ui.rs': '#[test]\nfn ui() { trybuild::TestCases::new().compile_fail("tests/ui/*.rs"); }\n',
    'tests/ui/bad.rs': `${TEST}fn main() {}\n`,
  };
  expect(await selected(files, 'tests/ui/bad.rs#works')).toMatchObject({ tests: ['tests/ui.rs'], withoutRunner: [] });
});

import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { callersOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { extractFacts } from '../../src/frameworks/registry.js';
import { importsOf } from './support.js';

const manifest = { 'Cargo.toml': '[package]\nname = "k"\nedition = "2021"\n' };

/** The names of the symbols in `src/lib.rs` that use a target. */
const usersOf = async (project, target) =>
  [...new Set((await project.callers(target)).callers.map(({ symbol }) => symbol))].sort();

describe('format strings', () => {
  const uses = {
    plain: 'format!("a {N} b");',
    debug: 'println!("{N:?}");',
    width: 'write!(f, "{:>N$}", 1);',
    precision: 'eprintln!("{x:08.N$}");',
    raw: 'panic!(r#"say "{N}""#);',
    between_escapes: 'format!("{{{N}}}");',
    message: 'assert_eq!(1, 2, "not {N}");',
    logged: 'log::info!(target: "app", "at {N}");',
    traced: 'tracing::warn!(?x, id = %x, "at {N}");',
    among_tokens: 'json!({ "a": format!("{N}") });',
    braced: 'bail! { "at {N}" }',
  };
  const others = {
    escaped: 'format!("{{N}}");',
    given: 'format!("{N}", N = 1);',
    argument: 'println!("{}", "{N}");',
    compared: 'assert_eq!(x, "{N}");',
    data: 'vec!["{N}"]; let s = "{N}";',
  };

  test('a captured name is a use, and text that only looks like one is not', async () => {
    const functions = Object.entries({ ...uses, ...others }).map(([name, body]) => `fn ${name}(x: u8) { ${body} }`);
    const project = await projectOf({
      ...manifest,
      'src/lib.rs': `mod c;\nuse c::N;\n${functions.join('\n')}\nmacro_rules! shout { () => { println!("{N}") }; }`,
      'src/c.rs': 'pub const N: usize = 1;',
    });
    expect(await usersOf(project, 'src/c.rs#N')).toEqual([...Object.keys(uses), 'shout'].sort());
  });

  test('a local hides an item of its name, and a use has its own line', async () => {
    const project = await projectOf({
      ...manifest,
      'src/lib.rs': 'fn name() {}\nconst N: u8 = 1;\nfn show(name: u8) { println!("{name}\n{N}"); }',
    });
    expect(await usersOf(project, 'src/lib.rs#name')).toEqual([]);
    expect((await project.callers('src/lib.rs#N')).callers).toMatchObject([{ symbol: 'show', line: 4 }]);
  });
});

test('attributes use the code that they name, and not what a flag or a text happens to spell', async () => {
  const project = await projectOf({
    ...manifest,
    'src/h.rs': `pub fn f() {}\npub const N: u8 = 1;\npub struct Wire;\npub fn long() {}`,
    'src/stamp.rs': 'pub fn serialize() {}\npub fn deserialize() {}',
    'src/lib.rs': `mod h; mod stamp;
      use h::{f, long, Wire, N};
      struct Fallback { #[serde(rename = "long", default = "crate::h::f")] a: u8 }
      struct Skip(#[serde(skip_serializing_if = "f")] u8);
      enum Variant { A { #[cfg_attr(feature = "long", serde(serialize_with = "h::f"))] a: u8 } }
      struct Parser { #[arg(long, value_parser = f, default_value_t = N)] a: u8 }
      struct Nested { #[arg(value_parser = ValueParser::new(f))] a: u8 }
      struct Call { #[arg(value_parser(f))] a: u8 }
      struct Valid { #[validate(custom(function = "f"), length(max = h::N))] a: u8 }
      #[serde(try_from = "Vec<Wire>")] struct Converted;
      struct Stamped { #[serde(with = "stamp")] a: u8 }
      struct Own { #[serde(default = "Own::first")] a: u8 }
      impl Own { fn first() {} }
      enum Failure { #[error("over {N}: {long}")] Over { long: u8 }, #[error("{}", f())] Other }
      #[case::one(f())] fn case() {}
      #[instrument(skip(long))] #[allow(long)] fn traced(long: u8) {}`,
  });
  expect(await usersOf(project, 'src/h.rs#f')).toEqual(
    'Call Failure Fallback Nested Parser Skip Valid Variant case'.split(' '),
  );
  expect(await usersOf(project, 'src/h.rs#N')).toEqual(['Failure', 'Parser', 'Valid']);
  expect(await usersOf(project, 'src/h.rs#Wire')).toEqual(['Converted']);
  expect(await usersOf(project, 'src/h.rs#long')).toEqual([]);
  expect(await callersOf(project, 'src/stamp.rs#deserialize')).toEqual(['src/lib.rs Stamped']);
  expect(await usersOf(project, 'src/lib.rs#Own.first')).toEqual(['Own']);
});

describe('macros that wrap items', () => {
  const lib = `cfg_if::cfg_if! {
      // By platform.
      if #[cfg(unix)] { mod nix; pub use self::nix::sep; pub fn inline() -> u8 { 1 } }
      else if #[cfg(windows)] { cfg_if! { if #[cfg(a)] { #[path = "w.rs"] mod win; pub use win::sep; } } }
      else { pub fn twice() -> u8 { 2 } }
    }
    #[cfg(other)] pub fn twice() -> u8 { 3 }
    cfg_select! { unix => { mod arm; } _ => { compile_error!("no"); } }
    gated!(mod round;);
    features! { "mod quoted;" => pub mod odd; }
    pub fn body() -> char { cfg_if! { if #[cfg(a)] { use crate::arm::deep; deep() } else { sep() } } }`;
  const files = {
    ...manifest,
    'src/lib.rs': lib,
    'src/nix.rs': "pub fn sep() -> char { '/' }",
    'src/w.rs': "pub fn sep() -> char { '|' }",
    'src/arm.rs': 'pub fn deep() {}',
    'src/round.rs': '',
    'src/odd.rs': '',
    'src/quoted.rs': '',
    'tests/sep.rs': '#[test] fn t() { k::sep(); }',
    'tests/inline.rs': '#[test] fn t() { k::inline(); }',
    'tests/twice.rs': '#[test] fn t() { k::twice(); }',
  };

  test('modules, uses and items of every branch are read', async () => {
    const project = await projectOf(files);
    expect(await importsOf(project, 'src/lib.rs')).toEqual(
      ['arm', 'nix', 'odd', 'round', 'w'].map((name) => `src/${name}.rs`),
    );
    expect(await callersOf(project, 'src/w.rs#sep')).toEqual(['src/lib.rs body?', 'tests/sep.rs t?']);
    expect(await callersOf(project, 'src/arm.rs#deep')).toEqual(['src/lib.rs body']);
    expect(await callersOf(project, 'src/lib.rs#inline')).toEqual(['tests/inline.rs t']);
  });

  test('the fingerprints that memory stores count them as bare tokens', async () => {
    const facts = await extractFacts(
      'a.rs',
      'mod m { cfg_if! { if #[cfg(a)] { fn f() { g(); } } } #[cfg(b)] fn f() {} }',
    );
    expect([facts, ...facts.symbols].map(({ fingerprint }) => fingerprint)).toEqual([
      '8cb76fe-332c5cef',
      '147b0332-2e613a45',
      '1004abcc-126bfe92',
    ]);
  });

  test('an edit in a branch selects its tests, and one to a condition selects all', async () => {
    const root = makeRepo(files);
    const project = await openAt(root);
    const testsAfter = async (text) => {
      writeFiles(root, { 'src/lib.rs': text });
      return (await project.tests()).tests;
    };
    expect(await testsAfter(lib.replace('{ 1 }', '{ 9 }'))).toEqual(['tests/inline.rs']);
    expect(await testsAfter(lib.replace('{ 2 }', '{ 9 }'))).toEqual(['tests/twice.rs']);
    expect(await testsAfter(lib.replace('{ 2 }', '{ 9 }').replace('cfg(unix)', 'cfg(linux)'))).toHaveLength(3);
  });
});

import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, importsOf, tablesOf, testsFor } from './support.js';

const files = filesOf(`
--- Cargo.toml
[workspace]
members = ["app", "db"]
[workspace.dependencies]
store = { path = "db", package = "acme-db" }
--- app/Cargo.toml
[package]
name = "app"
edition = "2021"
[dependencies]
store.workspace = true
--- db/Cargo.toml
[package]
name = "acme-db"
edition = "2021"
--- db/src/lib.rs
#[macro_use] mod macros;
mod open;
pub mod pool;
#[path = "odd/place.rs"] pub mod moved;
cfg_net! { pub mod net; }
pub use open::open;
pub use self::pool::conn::*;
pub mod prelude { pub use crate::pool::Pool as Handle; }
--- db/src/macros.rs
#[macro_export]
macro_rules! connect { () => { $crate::open() }; }
--- db/src/open.rs
use crate::pool::Pool;
pub fn open() -> Result<Pool, ()> { Ok(Pool::new()) }
pub fn limit() -> u8 { 1 }
#[cfg(test)]
mod tests {
    use super::*;
    #[test] fn limits() { assert_eq!(limit(), 1); }
}
--- db/src/pool.rs
pub mod conn;
pub struct Pool { pub first: Option<Box<conn::Conn>> }
impl Pool { pub fn new() -> Self { todo!() } pub fn first(&self) {} }
pub trait Ping { fn ping(&self); fn twice(&self) { self.ping() } }
--- db/src/pool/conn.rs
use super::{Ping, Pool};
pub struct Conn;
pub enum Event { Opened(Conn) }
impl Conn { pub fn send(&self) { sqlx::query!("INSERT INTO jobs (a) VALUES ($1)", 1); } }
impl Pool { pub fn drain(&self) {} }
impl Ping for Pool { fn ping(&self) {} }
impl Drop for Pool { fn drop(&mut self) {} }
--- db/src/odd/place.rs
pub fn here() { super::open(); }
--- db/src/net.rs
pub trait Shout { fn shout(&self); }
impl Shout for str { fn shout(&self) {} }
--- db/tests/pool.rs
use acme_db::{open, pool::Ping};
#[test] fn pings() { open().unwrap().twice(); }
--- db/tests/net.rs
use acme_db::net::Shout;
#[test] fn shouts() { "a".shout(); }
`);

test.each([
  ['fn f() { store::open().unwrap().drain(); }', ['open.rs#open', 'pool/conn.rs#Pool.drain']],
  ['use store::prelude::*; fn f() { Handle::new().first(); }', ['pool.rs#Pool.first', 'pool.rs#Pool.new']],
  [
    'use store::pool::{self, Pool}; fn f(p: &Pool) { if let Some(c) = &p.first { c.send() } }',
    ['pool/conn.rs#Conn.send'],
  ],
  ['use store::Event; fn f(e: Event) { match e { Event::Opened(c) => c.send() } }', ['pool/conn.rs#Conn.send']],
  ['fn f<P: store::pool::Ping>(p: P) { p.ping() }', ['pool.rs#Ping.ping']],
  ['fn f() { println!("{:?}", store::moved::here()); store::connect!(); }', ['macros.rs#connect', 'odd/place.rs#here']],
  ['use log::connect; fn f() { connect!(); other::connect!(); }', []],
  ['#[macro_use] extern crate store as db; fn f() { connect!(); db::open(); }', ['macros.rs#connect', 'open.rs#open']],
  ['use store::pool::*; fn f(p: <Pool as Ping>::Out) { <Pool as Ping>::twice(p) }', ['pool.rs#Ping.twice']],
  ['use store::open; fn f(open: fn()) { open() }', []],
  ['fn f() { std::collections::HashMap::new(); other::open(); }', []],
  ['fn f() { other::make().send() }', ['pool/conn.rs#Conn.send?']],
])('%s', async (code, expected) => {
  const project = await projectOf({ ...files, 'app/src/main.rs': code });
  expect(await callsFrom(project, 'app/src/main.rs')).toEqual(expected.map((callee) => `f > db/src/${callee}`));
});

test('`mod` and `use` name their files', async () => {
  const project = await projectOf(files);
  const declared = ['macros', 'net', 'odd/place', 'open', 'pool', 'pool/conn'];
  expect(await importsOf(project, 'db/src/lib.rs')).toEqual(declared.map((name) => `db/src/${name}.rs`));
  expect(await importsOf(project, 'db/src/pool/conn.rs')).toEqual(['db/src/pool.rs']);
  expect(await callsFrom(project, 'db/src/odd/place.rs')).toEqual(['here > db/src/open.rs#open']);
});

test.each([
  ['limit', ['db/src/open.rs']],
  ['Pool.ping', ['db/tests/pool.rs']],
  ['Pool.drop', ['db/tests/pool.rs']],
  ['str.shout', ['db/tests/net.rs']],
])('the tests for %s', async (target, tests) => {
  expect(await testsFor(await projectOf(files), target)).toEqual(tests);
});

test('a file that only declares modules is needed by the paths that lead through it', async () => {
  const project = await projectOf({
    'src/lib.rs': 'mod a; mod user;',
    'src/a/mod.rs': 'pub mod b;',
    'src/a/b.rs': 'pub fn f() {}',
    'src/user.rs': 'use crate::a::b::f; fn g() { f() }',
  });
  expect(await dependentsOf(project, 'src/a/mod.rs')).toEqual(['src/user.rs']);
});

test('reads SQL in a macro', async () => {
  expect(await tablesOf(await projectOf(files))).toEqual(['Conn.send writes jobs 4']);
});

test('a diff names the changed function and its inline tests', async () => {
  const root = makeRepo(files);
  writeFiles(root, { 'db/src/open.rs': files['db/src/open.rs']?.replace('{ 1 }', '{ 2 }') ?? '' });
  expect(await (await openAt(root)).diff()).toMatchObject({
    changed: [{ symbols: ['limit'] }],
    tests: ['db/src/open.rs'],
  });
});

test('a conversion to a foreign type is used wherever the converted type is', async () => {
  const project = await projectOf({
    'Cargo.toml': '[package]\nname = "k"\nedition = "2021"',
    'src/lib.rs': 'mod code;\nmod convert;\nmod run;',
    'src/code.rs': 'pub struct Exit;',
    'src/convert.rs': 'use crate::code::Exit;\nimpl From<&Exit> for i32 { fn from(_: &Exit) -> i32 { 1 } }',
    'src/run.rs': 'pub fn run(code: &crate::code::Exit) -> i32 { code.into() }',
  });
  expect(await dependentsOf(project, 'src/convert.rs#i32.from')).toContain('src/run.rs');
});

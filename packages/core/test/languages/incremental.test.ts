import { cpSync } from 'node:fs';
import { openProject } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { seedOf } from '#test/seeds.js';

/** Each file is a head and any few of its language's lines, so that names appear, move, clash and go round in circles. */
const LANGUAGES = {
  Python: {
    files: {
      'p/__init__.py': '',
      'p/a.py': '',
      'p/b.py': '',
      'src/p/a.py': '',
      'a.py': '',
      'conftest.py': '',
      'p/test_a.py': '',
    },
    configs: { 'pyproject.toml': ['[tool.setuptools.packages.find]\nwhere = ["p"]', '[half'] },
    lines: [
      'from .a import *',
      'from p.b import *',
      'from . import a, b',
      'from p import f, A',
      'from a import A as B',
      'import p.a',
      '__all__ = ["f"]',
      'def f(): return A()',
      'class A(B):\n  def m(self): self.n()',
      'class B(A):\n  __tablename__ = "t"\n  def n(self): f().m()',
      'def test_x(f): p.a.f().n(); a.f(); select(B)',
      '@fixture(autouse=True)\ndef g(): f()',
      'f()',
    ],
  },
  Go: {
    files: {
      'a.go': 'package a',
      'b.go': 'package a',
      'a_test.go': 'package a',
      'q/a.go': 'package q\nimport "m"',
      'q/b.go': 'package q\nimport . "m"',
    },
    configs: { 'go.mod': ['module m', 'module other'], 'q/go.mod': ['module m'] },
    lines: [
      'type T struct{ U }',
      'type U struct{ *T }',
      'type U = T',
      'type T interface{ M() }',
      'func (t T) M() { t.N() }',
      'func (u U) N() { F().M() }',
      'func (t T) String() {}',
      'func F() T { return T{} }',
      'func G() { a.F().N(); F() }',
      'func init() { G() }',
    ],
  },
  Java: {
    files: {
      'p/A.java': 'package p;',
      'p/B.java': 'package p;',
      'x/p/A.java': 'package p;',
      'q/ATest.java': 'package q; import p.*;',
      'q/B.java': 'package q; import static p.A.*;',
    },
    configs: { 'pom.xml': ['<project/>'] },
    lines: [
      'class A extends B { static A f() { return new A(); } void m() { n(); } }',
      'class A { class C { void m() {} } void n(int a) {} }',
      'class B extends A { void n() { f().m(); new C().m(); } }',
      'interface B { void m(); }',
      'class ATest { void t(B b) { A.f().n(); b.m(); } }',
    ],
  },
  Kotlin: {
    files: {
      'p/a.kt': 'package p',
      'p/b.kt': 'package p',
      'src/jvmMain/p/a.kt': 'package p',
      'q/ATest.kt': 'package q\nimport p.*',
      'q/c.kt': 'package q\nimport p.f\nimport p.A',
      'p/J.java': 'package p; class J { A getA() { return AKt.f().getB(); } }',
    },
    configs: { 'build.gradle.kts': [''] },
    lines: [
      'open class A(val b: B) { fun m() = b.n(); companion object { fun g() = f() } }',
      'class A : B() { override val b = J().a }',
      'open class B { open val b = f(); fun n() = A.g() }',
      'fun f() = A(B())',
      'private fun f(fill: B.() -> Unit) = f { n() }',
      'fun A.n() = b.apply { m() }',
      'fun B.m() = n().n()',
      'expect fun f(): A',
      'actual fun f() = B()',
      'class ATest { @Test fun t() { f().b.m(); J().a.n() } }',
    ],
  },
  'C#': {
    files: {
      'p/A.cs': 'namespace P;',
      'p/A.More.cs': 'namespace P;',
      'p/Usings.cs': 'global using Q;',
      'q/B.cs': 'namespace Q;',
      'q/A.cs': 'using P; namespace Q;',
      't/ATests.cs': 'using static P.A; namespace P.T;',
    },
    configs: {
      'p/p.csproj': ['<Project/>', '<Project><ProjectReference Include="../q/q.csproj"/></Project>', '<Project'],
      'q/q.csproj': ['<Project><PackageReference Include="Microsoft.EntityFrameworkCore"/></Project>'],
      't/t.csproj': ['<Project><ProjectReference Include="../p/p.csproj"/><Using Include="Q"/></Project>'],
    },
    lines: [
      'public partial class A : B<A> { public static A F() => new(); void M() { N().M(); } }',
      'public partial class A { public class C { public void M() {} } public int Id { get; set; } }',
      'public class B<T> : A { public T N() { F().M(); new C().X(); } }',
      'public interface B<T> { void M(); }',
      'public static class E { public static A X(this A a) => a; public static void X(this C c) {} }',
      'class ATests { [Fact] void T(B<A> b, HttpClient h) { b.N().X().M(); F(); h.GetAsync("/a/1"); } }',
      'class Heir : ATests {}',
      '[Route("a")] class AController : ControllerBase { [HttpGet("{id}")] public A Get(Db db) => db.As.First(); }',
      'class Db : DbContext { public DbSet<A> As { get; set; } }',
    ],
  },
  Rust: {
    files: {
      'src/lib.rs': 'mod a;',
      'src/a.rs': '',
      'src/b.rs': '',
      'src/b/mod.rs': '',
      'src/a/b.rs': '',
      'tests/t.rs': 'use k::*;',
    },
    configs: { 'Cargo.toml': ['[package]\nname = "k"\nedition = "2021"', '[package]\nname = "other"'] },
    lines: [
      'pub mod b;',
      'pub use a::*;',
      'pub use super::*;',
      'pub use crate::b::{f, S};',
      'pub struct S;',
      'pub trait T { fn n(&self) {} }',
      'impl T for S { fn n(&self) {} }',
      'impl T for u8 { fn n(&self) {} }',
      'impl S { fn m(&self) { self.n() } }',
      'pub fn f() -> S { S }',
      '#[test] fn t() { f().m(); go!(); }',
      'macro_rules! go { () => { f() } }',
    ],
  },
};

async function everything(root: string, project?) {
  const opened = project ?? (await openProject({ root }));
  const graph = await opened.graph();
  const { symbols, edges } = await opened.index();
  const blasts = [];
  for (const file of graph.files) {
    const { dependents, tests, unknowns } = await opened.blast(file);
    blasts.push({ dependents: dependents.map(({ path, depth, via }) => [path, depth, via]), tests, unknowns });
  }
  await opened.close();
  return { graph, symbols, edges, blasts };
}

test.each(Object.entries(LANGUAGES))(
  'after any edits the %s graph equals a fresh build',
  async (_, { files, configs, lines }) => {
    const source = (head: string) =>
      fc.shuffledSubarray(lines, { maxLength: 5 }).map((picked) => [head, ...picked, ''].join('\n'));
    const texts = {
      ...Object.fromEntries(Object.entries(files).map(([path, head]) => [path, source(head)])),
      ...Object.fromEntries(Object.entries(configs).map(([path, options]) => [path, fc.constantFrom(...options)])),
    };
    const edit = fc.oneof(
      ...Object.entries(texts).map(([path, text]) =>
        fc.option(text, { freq: 4 }).map((content) => ({ [path]: content })),
      ),
    );
    await fc.assert(
      fc.asyncProperty(fc.record(texts), fc.array(edit, { minLength: 2, maxLength: 5 }), async (start, edits) => {
        const root = makeFolder(start);
        const project = await openProject({ root });
        for (const change of edits) {
          await project.index();
          writeFiles(root, change);
        }
        const copy = makeFolder();
        cpSync(root, copy, { recursive: true, filter: (from) => !from.endsWith('.cograph') });
        expect(await everything(root, project)).toEqual(await everything(copy));
      }),
      { seed: seedOf(20261225), numRuns: Number(process.env.PROPERTY_RUNS ?? 20) },
    );
  },
);

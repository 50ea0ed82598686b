/** Dense code in each language that tree-sitter parses, by a path for it. */
export const SAMPLES = {
  'test_a.py': `from ..x import (y as z, w)
@app.get('a.b.C')
class A(B, m.C[T], metaclass=M):
    x: List["K | None"] = 1
    async def f(self, a, b: m.T = 1, *c: int, **e) -> Optional[X[Y]]:
        a, (b, *c) = self.d = f"x{y!r}" "z" + a
        with o() as p, q as (r, s): [i for i in j if (k := 1)]
        match x:
            case P(a=b) | m.Q as c: return super().f(lambda x: x)
type Z[T] = int
`,
  'a.go': `package p
import ( a "x/y"; . "z" )
const ( A T = iota; B )
type ( S[T any] struct { a, b int; *m.E }; I interface { M(a int) error; J }; Al = m.T )
func (s *S[T]) M(a, b T, c ...int) (r *T, e error) {
 a, b := f[int](1); var c = &m.T{K: 1, k: []T{{A: 2}}}
 for i, v := range xs { v.(T).m() }
 switch v := x.(type) { case A, *B: v.f() }
}
`,
  'A.java': `package a.b; import static a.b.C.d; import a.*;
@An(x = B.class) class A<T extends Q> extends B<T> implements d.E.F {
 static int X = 1, y[]; A(int a, T... b) throws E { super(1); }
 <U> List<U>[] m() { var a = new B<>(1) { void f() {} }; for (T t : ts) a.b.c(d::e, B::new, x -> x);
  try (R r = o()) {} catch (A | B e) {} if (o instanceof P p) A.super.f(); }
 enum E { X(1) { }; void f() {} } record R(int a) { R {} }
}
`,
  'a.kt': `@file:JvmName("X") package a.b
import a.b.C as D
@An(x = [B::class]) data class A<T : Q>(@field:Id val a: Int = 1, vararg b: T) : B<T>(1), I by d {
 val c: A.(B) -> C? get() = { (x, y) -> "$x \${y.z}" }
 companion object { fun <U> U.m() = when (val q = f<U>(1)) { is E -> ::g; else -> object : I { } } }
}
enum class E { X { }; fun f() { for (t in ts) try { a[1] += b!! } catch (e: E) { super<A>.f() } } }
`,
  'A.cs': `global using static A.B; using Al = A.C<int>; app.MapGet("/a", (int a) => L(a)); int L(int a) => a;
namespace N.M;
[Route("a", Name = "b")] public partial class C<T>(IFoo foo) : B<T>(foo), I where T : IX, new() {
 const string K = "a", Z = @"b"; event Action<X> E; int? P { get => _p; set { _p = value; } } = 3; List<T> L = [];
 (int A, Foo B) this[int i] => default; C(int x) : this(null) {} static C operator +(C a, C b) => a;
 async Task<A.B<T>[]> M<U>(U u, params string[] r) { var (p, q) = await a?.b!.C<int>(out var y, n: 1)?[0];
  Foo f = new(1) { A = 1, [3] = 4 }; if (o is Foo { B.C: Bar b } g) foreach (var e in es) l.Select(x => $"a{x.A}");
  return from a in b join c in d on a.X equals c.Y select new { a.B, C = o switch { K.A => 2, _ => 3 } }; }
}
record R(int A) : Q(A); enum E { A = 1 } delegate Foo D<T>(T a);
static class X {
 extension(string s) { public int Twice() => 2; }
}
`,
  'a.rs': `#[path = "x.rs"] pub mod m; pub use crate::a::{self, b as c, d::*}; use c::c;
struct S<T: B> { a: Vec<T> } enum E { A(B), C { d: D } } trait Tr: m::X { type A; fn f(&self); }
impl<T> m::Tr<T> for &S<T> where T: Z { fn f(&self, (a, b): (A, <A as B>::C)) -> Result<Self, impl Y> {
 let S { a, .. } = m::S::<T>::new::<U>(1)?.x.await; if let Some(E::A(x)) = y { println!("{}", a::b(c)); }
} }
macro_rules! mm { ($a:expr) => { $crate::f($a) }; } cfg_x! { mod z { use super::super::*; } }
`,
};

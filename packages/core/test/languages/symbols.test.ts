import { describe, expect, test } from 'vitest';
import { extractFacts } from '../../src/frameworks/registry.js';

const symbolsOf = async (path: string, text: string) => (await extractFacts(path, text))?.symbols ?? [];
const outline = async (path: string, text: string) =>
  (await symbolsOf(path, text)).map(({ kind, name, startLine, endLine }) => `${kind} ${name} ${startLine}-${endLine}`);

test.each([
  [
    'a.py',
    'LIMIT = 3\n@cached\ndef f():\n    def inner(): pass\nclass A:\n    def m(self): pass\n',
    ['variable LIMIT 1-1', 'function f 2-4', 'class A 5-6', 'method A.m 6-6'],
  ],
  [
    'a.go',
    'package a\nfunc (s *S[T]) M() {\n}\ntype S[T any] struct{}\ntype I interface { M() }\nconst A, B = 1, 2\n',
    ['method S.M 2-3', 'class S 4-4', 'interface I 5-5', 'method I.M 5-5', 'variable A 6-6', 'variable B 6-6'],
  ],
  [
    'A.java',
    'class A {\n A() {}\n void m() {}\n void m(int a) {}\n enum E { X }\n}\n',
    ['class A 1-6', 'method A.constructor 2-2', 'method A.m 3-4', 'enum A.E 5-5'],
  ],
  [
    'a.kt',
    '@Entity\nclass A(val b: Int) {\n fun m() {}\n companion object { const val C = 1 }\n}\nfun A.f() = 1\nval d = 2\n',
    [
      'class A 1-5',
      'property A.b 2-2',
      'method A.m 3-3',
      'class A.Companion 4-4',
      'property A.Companion.C 4-4',
      'function f 6-6',
      'variable d 7-7',
    ],
  ],
  [
    'a.rs',
    '#[derive(Debug)]\nstruct S;\nimpl S {\n fn m() {}\n}\ncfg_unix! {\n fn f() {}\n}\n',
    ['class S 1-2', 'method S.m 4-4', 'function f 7-7'],
  ],
  [
    'a.c',
    'struct p { int x; };\nstatic char *name(struct p *a) {\n return 0;\n}\n',
    ['class p 1-1', 'function name 2-4'],
  ],
  [
    'a.cpp',
    'namespace n {\ntemplate <class T>\nclass C { void m() {} };\nint &D<T>::g() {}\n}\n',
    ['class C 2-3', 'method C.m 3-3', 'extension D 4-4', 'method D.g 4-4'],
  ],
  [
    'a.cs',
    'namespace N;\nclass C {\n int P { get; }\n void M() {}\n}\n',
    ['class C 2-5', 'property C.P 3-3', 'method C.M 4-4'],
  ],
  [
    'a.rb',
    'module M\n class C\n  def self.make; end\n  def ok?\n  end\n end\nend\n',
    ['namespace M 1-7', 'class M.C 2-6', 'method M.C.make 3-3', 'method M.C.ok? 4-5'],
  ],
  [
    'a.php',
    '<?php\nclass C {\n function m() {}\n}\nfunction f() {}\n',
    ['class C 2-4', 'method C.m 3-3', 'function f 5-5'],
  ],
  ['a.sh', 'deploy() {\n echo "é"\n}\nfunction clean { :; }\n', ['function deploy 1-3', 'function clean 4-4']],
])('finds the declarations of %s', async (path, text, expected) => {
  expect(await outline(path, text)).toEqual(expected);
});

describe('a fingerprint', () => {
  const printOf = async (path: string, text: string) => (await symbolsOf(path, text)).at(-1)?.fingerprint;

  test.each([
    [
      'a.py',
      "def f(a):\n  return f(a, 'x')\n",
      'def g(a,):\n    """Doc."""\n    # why\n    return (g(\n a, "x",\n))\n',
    ],
    ['a.go', 'package a\nfunc f() { g(1); h() }\n', 'package a\n// Doc\nfunc k() {\n\tg(\n1,\n) // why\n\th()\n}\n'],
    ['A.java', 'class A { int f() { return 1; } }', 'class B {\n /** Doc */ int g() {\n return (1); }\n}'],
    ['a.kt', '@A("b") fun f() = h<T>(1)', '/** Doc */\n@A(\n"b",\n)\nfun g() = // why\n h<T>(\n(1),\n)'],
    ['A.cs', 'class A { int F() { return 1; } }', 'class B {\n /// Doc\n int G() {\n return (1); }\n}'],
    ['a.rs', 'fn f() { m!(a, b); }', '/// Doc\nfn g() {\n m!(\n a, // why\n b,\n);\n}'],
  ])('is blind to format, comments and the own name in %s', async (path, before, after) => {
    expect(await printOf(path, after)).toBe(await printOf(path, before));
  });

  test.each([
    ['a.py', 'def f():\n  if a:\n    b()\n  c()\n', 'def f():\n  if a:\n    b()\n    c()\n'],
    ['a.py', 'def f(): return "a\\n b"\n', 'def f(): return "a\\n  b"\n'],
    ['a.py', 'def f(): return "a"\n', 'def f(): return b"a"\n'],
    ['a.py', 'def f(): return x[1,]\n', 'def f(): return x[1:]\n'],
    ['a.py', 'def f(): return (a + b) * c\n', 'def f(): return a + b * c\n'],
    ['a.go', 'package a\nconst (\nA = iota\nB\n)\n', 'package a\nconst (\nA = iota\nZ\nB\n)\n'],
    ['a.kt', '@A("b") fun f() = 1', '@A("c") fun f() = 1'],
    ['a.kt', 'fun f() = g<A>(1)', 'fun f() = g<B>(1)'],
    ['a.kt', 'fun f() = "a $b"', 'fun f() = "a $c"'],
    ['A.java', 'class A { boolean f() { return a < b; } }', 'class A { boolean f() { return a <= b; } }'],
    ['A.cs', 'class A { int[] F() => []; }', 'class A { int[] F() => [1]; }'],
    ['a.rs', 'fn f() { vec![0; 3] }', 'fn f() { vec![0, 3] }'],
    ['a.rs', 'fn f() { m!(a => 1 + 2) }', 'fn f() { m!(a => 1 - 2) }'],
    ['a.rs', 'impl A for S { fn f() {} }', 'impl B for S { fn f() {} }'],
  ])('tells different code apart in %s: %j', async (path, before, after) => {
    expect(await printOf(path, after)).not.toBe(await printOf(path, before));
  });
});

// Memory stores fingerprints: if one of these moves, every anchor in that language goes stale.
test.each([
  ['a.py', 'def f(a):\n  return g(a, "x") + 1\n'],
  ['a.go', 'package a\nfunc f(a int) int { return g(a, "x") + 1 }\n'],
  ['a.kt', '@A("b") fun f(a: Int) = g<T>(a, "x $a") + 1'],
  ['A.java', 'class A { int f(int a) { return g(a, "x") + 1; } }'],
  ['a.rs', 'fn f(a: u8) -> u8 { g!(a, "x") + 1 }'],
])('the fingerprint of a function in %s stays as it is', async (path, text) => {
  expect((await symbolsOf(path, text)).at(-1)?.fingerprint).toMatchSnapshot();
});

import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, tablesOf, testsFor } from './support.js';

const main = 'src/main/kotlin';
const LIBRARY = filesOf(`
--- build.gradle.kts
--- ${main}/model.kt
package shop
data class User(val name: String, var cart: Cart = Cart()) {
  fun greet() {}
  companion object { const val LIMIT = 3; @JvmStatic fun guest() = User("guest") }
}
class Cart { fun add(id: Int, count: Int = 1) {}; fun clear() {}; operator fun plus(other: Cart) = this }
sealed interface Shape { class Circle : Shape { fun area() = 1 }; object Dot : Shape { fun area() = 0 } }
object Registry { val users = mutableMapOf<String, User>(); fun reset() {} }
class Box<T>(val item: T)
fun interface Listener<T> { fun on(value: T) }
typealias Customer = User
class Money private constructor(cents: Int) { fun round() {}; companion object { operator fun invoke(cents: Int) = Money(cents) } }
interface Store { fun save(force: Boolean = false); fun load(file: File) {} }
class Disk : Store { fun load(cart: Cart) {}; override fun save(force: Boolean) {} }
--- ${main}/users.kt
@file:JvmName("Users")
package shop
fun User.toDto() = Cart()
val User.basket get() = cart
fun cart(fill: Cart.() -> Unit) = Cart().apply(fill)
fun <T> transaction(work: () -> T): T = work()
private fun helper() {}
--- ${main}/carts.kt
package shop
fun Cart.toDto() = User("")
infix fun Cart.into(user: User) {}
var opened = 0
--- src/main/java/shop/Legacy.java
package shop;
import java.util.function.Consumer;
public class Legacy {
  private User owner;
  public User getOwner() { return owner; }
  public void setOwner(User owner) { this.owner = owner; }
  public static void each(Consumer<User> action) {}
  public void clear() {}
}
`);

/** What the code calls, without the folders. */
async function callsOf(path: string, text: string, files = LIBRARY) {
  const calls = await callsFrom(await projectOf({ ...files, [path]: text }), path);
  return calls.map((call) => call.replace(/.* > (.*\/)?/, '')).sort();
}

test.each([
  ['a constructor, and a default argument', 'Cart().add(1)', ['model.kt#Cart', 'model.kt#Cart.add']],
  ['a companion', 'User.guest().greet()', ['model.kt#User.Companion.guest', 'model.kt#User.greet']],
  ['an object', 'Registry.users["a"]?.cart?.clear()', ['model.kt#Cart.clear']],
  ['the extension for the receiver', 'user.toDto().toDto()', ['carts.kt#toDto', 'users.kt#toDto']],
  ['one of two extensions', 'user.cart.toDto()', ['carts.kt#toDto']],
  ['an extension property', 'user.basket.clear()', ['model.kt#Cart.clear']],
  ['a lambda with a receiver', 'cart { clear() }', ['model.kt#Cart.clear', 'users.kt#cart']],
  [
    'scope functions',
    'with(user) { cart.also { it.add(1) }.run { clear() } }',
    ['model.kt#Cart.add', 'model.kt#Cart.clear'],
  ],
  ['collections', 'listOf(user).map { it.cart }.first().clear()', ['model.kt#Cart.clear']],
  ['the entries of a map', 'for ((_, one) in Registry.users) one.greet()', ['model.kt#User.greet']],
  ['a destructuring', 'val (_, own) = user.copy(name = "b"); own.clear()', ['model.kt#Cart.clear']],
  ['a smart cast', 'when (shape) { is Shape.Circle -> shape.area(); else -> {} }', ['model.kt#Shape.Circle.area']],
  ['an early return', 'if (shape !is Shape.Circle) return; shape.area()', ['model.kt#Shape.Circle.area']],
  ['a type argument', 'val box: Box<Cart> = load(); box.item.clear()', ['model.kt#Cart.clear']],
  ['what a lambda gives', 'transaction { user.cart }.clear()', ['model.kt#Cart.clear', 'users.kt#transaction']],
  ['a functional interface', 'Listener<Cart> { it.clear() }', ['model.kt#Cart.clear', 'model.kt#Listener']],
  ['operators', 'user.cart + user.cart into user', ['carts.kt#into', 'model.kt#Cart.plus']],
  ['an alias', 'val one: Customer = load(); one.greet()', ['model.kt#User.greet']],
  ["an override with its base's default", 'Disk().save()', ['model.kt#Disk', 'model.kt#Disk.save']],
  ['a class literal', 'json.readValue("", Cart::class.java).clear()', ['model.kt#Cart.clear']],
  [
    'either overload, for a foreign argument',
    'Disk().load(Path.of("a").parent.toFile())',
    ['model.kt#Disk', 'model.kt#Disk.load?', 'model.kt#Store.load?'],
  ],
  ["a companion's invoke", 'Money(1).round()', ['model.kt#Money.Companion.invoke', 'model.kt#Money.round']],
  ['a template', 'println("${user.greet()}")', ['model.kt#User.greet']],
  ["no other file's private function", 'helper()', []],
  ['a local function first', 'fun cart(size: Int) {}; cart(1)', []],
  [
    "Java's accessors",
    'legacy.owner.greet(); legacy.owner = user',
    ['Legacy.java#Legacy.getOwner', 'Legacy.java#Legacy.setOwner', 'model.kt#User.greet'],
  ],
  ["Java's functional parameter", 'Legacy.each { it.greet() }', ['Legacy.java#Legacy.each', 'model.kt#User.greet']],
  ['a receiver that is not known', 'load().apply { clear() }', ['Legacy.java#Legacy.clear?', 'model.kt#Cart.clear?']],
])('Kotlin follows %s', async (_, code, expected) => {
  const text = `package shop\nfun f(user: User, shape: Shape, legacy: Legacy) { ${code} }`;
  expect(await callsOf(`${main}/app.kt`, text)).toEqual(expected);
});

test.each([
  ['import shop.toDto\nimport shop.User', 'user.toDto()', ['users.kt#toDto']],
  ['import shop.*', 'user.toDto()', ['users.kt#toDto']],
  ['import shop.User', 'user.toDto()', []],
  ['import shop.User\nimport shop.Registry.reset as wipe', 'wipe()', ['model.kt#Registry.reset']],
  ['import shop.User', 'shop.Registry.reset()', ['model.kt#Registry.reset']],
])('another package sees what it imports: %s', async (imports, code, expected) => {
  expect(await callsOf(`${main}/app.kt`, `package app\n${imports}\nfun f(user: User) { ${code} }`)).toEqual(expected);
});

test.each([
  ['user.getCart().clear();', ['model.kt#Cart.clear', 'model.kt#User.cart']],
  ['Users.toDto(user).clear();', ['model.kt#Cart.clear', 'users.kt#toDto']],
  ['CartsKt.getOpened();', ['carts.kt#opened']],
  ['User.guest();', ['model.kt#User.Companion.guest']],
  ['User.Companion.guest();', ['model.kt#User.Companion.guest']],
  ['Registry.INSTANCE.reset();', ['model.kt#Registry.reset']],
])('Java calls Kotlin: %s', async (code, expected) => {
  expect(
    await callsOf('src/main/java/shop/App.java', `package shop; class App { void f(User user) { ${code} } }`),
  ).toEqual(expected);
});

test('a property has its readers and writers in both languages', async () => {
  const project = await projectOf({
    ...LIBRARY,
    'a/app.kt':
      'package shop\nfun read(u: User) = u.cart\nfun make() = User("a", cart = Cart())\nfun guess() = load().cart',
    'a/App.java':
      'package shop; class App { void set(User u) { u.setCart(null); } Object guess() { return load().getCart(); } }',
  });
  const { callers } = await project.callers('User.cart');
  const uses = callers
    .filter(({ path }) => path.startsWith('a/'))
    .map(({ symbol, access, confidence }) => `${symbol} ${access} ${confidence}`);
  expect(uses.sort()).toEqual([
    'App.guess read possible',
    'App.set write exact',
    'guess read possible',
    'make write exact',
    'read read exact',
  ]);
});

test('a use of a property reaches what overrides it, in either language', async () => {
  const project = await projectOf(
    filesOf(`
--- Named.kt
interface Named { val title: String }
--- Book.kt
class Book : Named { override val title get() = "a" }
--- Film.java
class Film implements Named { public String getTitle() { return "b"; } }
--- show.kt
fun show(one: Named) = one.title
`),
  );
  expect(await dependentsOf(project, 'Book.title')).toContain('show.kt');
  expect(await dependentsOf(project, 'Film.getTitle')).toContain('show.kt');
});

test("common code reaches each target's code, and no target sees another's", async () => {
  const project = await projectOf(
    filesOf(`
--- src/commonMain/kotlin/Clock.kt
expect fun now(): Long
--- src/commonMain/kotlin/Log.kt
fun log() = now()
--- src/jvmMain/kotlin/Clock.kt
actual fun now() = 1L
--- src/jsMain/kotlin/Clock.js.kt
actual fun now() = 2L
--- src/jvmMain/kotlin/Main.kt
fun start() = now()
`),
  );
  expect(await callsFrom(project, 'src/commonMain/kotlin/Log.kt')).toEqual([
    'log > src/commonMain/kotlin/Clock.kt#now',
  ]);
  expect(await callsFrom(project, 'src/jvmMain/kotlin/Main.kt')).toEqual(['start > src/jvmMain/kotlin/Clock.kt#now']);
  expect(await dependentsOf(project, 'src/jsMain/kotlin/Clock.js.kt#now')).toEqual([
    'src/commonMain/kotlin/Clock.kt',
    'src/commonMain/kotlin/Log.kt',
  ]);
});

describe('what the grammar alone gets wrong', () => {
  test.each([
    '@Table("a")\nclass A { fun f() = target() }',
    'class A\n  @Inject\n  constructor(val a: Int) { fun f() = target() }',
    'fun f() { load<A>(target()).go() }',
    'fun f() { val open = 1\n  get("/a") { target() }\n  in1.close()\n  open(value) }',
    'fun f() = !target()',
    'fun f(a: Any) = when (a) { is A if target() -> 1\n else -> 2 }',
    'fun f() = $$"""$a $${target()} """"',
    'context(log: Log)\nfun f(a: Map<A, B,>) = target()',
    '@A(b = [], c = [B("d")]) class C { /* a /* b */ */ var d = 1\n @Synchronized set(value) { target() } }',
    "\ufeffpackage a\r\nimport target\r\nfun `it's fine`() {\r\n  target()\r\n}",
  ])('%s', async (text) => {
    const project = await projectOf({ 'a.kt': text, 'target.kt': 'fun target() = true' });
    const { callers, unknowns } = await project.callers('target.kt#target');
    expect(callers.map(({ path, confidence }) => `${path} ${confidence}`)).toEqual(['a.kt exact']);
    expect(unknowns.filter(({ code }) => code === 'syntax_error')).toEqual([]);
  });

  test('a name in a string is a use', async () => {
    const project = await projectOf({ 'a.kt': 'fun f() = "a $limit"', 'b.kt': 'val limit = 1' });
    expect(await dependentsOf(project, 'b.kt#limit')).toEqual(['a.kt']);
  });

  test('a file that does not parse makes answers incomplete', async () => {
    const project = await projectOf({ 'a.kt': 'class A { fun f( { @', 'b.kt': 'fun target() = 1' });
    expect((await project.blast('b.kt#target')).complete).toBe(false);
  });
});

const TESTS = filesOf(`
--- src/test/kotlin/CartTest.kt
package shop
class CartTest { @Test fun \`adds an item\`() { Cart().add(1) } }
--- src/test/kotlin/Greeting.kt
package shop
class Greeting : StringSpec({ "greets" { User("a").greet() } })
`);

test('selects the JUnit and Kotest classes that reach a change', async () => {
  const project = await projectOf({ ...LIBRARY, ...TESTS });
  expect(await testsFor(project, 'Cart.add')).toEqual(['src/test/kotlin/CartTest.kt']);
  const { commands } = await project.tests(['User.greet']);
  expect(commands.map(({ argv }) => argv.join(' '))).toEqual(['gradle :test --tests shop.Greeting']);
});

test('a diff names the function that changed, and a comment changes nothing', async () => {
  const root = makeRepo({ ...LIBRARY, ...TESTS });
  const project = await openAt(root);
  const path = `${main}/model.kt`;
  const edit = (before: string, after: string) => writeFiles(root, { [path]: LIBRARY[path].replace(before, after) });
  edit('fun greet() {}', '/** Says hello. */\n  fun greet() {\n  }');
  expect((await project.diff()).tests).toEqual([]);
  edit('fun greet() {}', 'fun greet() { println() }');
  expect((await project.diff()).tests).toEqual(['src/test/kotlin/Greeting.kt']);
});

test('finds SQL in raw strings and sums', async () => {
  const project = await projectOf({
    'a.kt':
      'fun f(id: Int) = db.run("""\n  DELETE FROM carts WHERE id = $id\n""".trimIndent())\nfun g() = db.run("SELECT id " + "FROM users")',
  });
  expect(await tablesOf(project)).toEqual(['f writes carts 2', 'g reads users 4']);
});

test('finds what is unused, though not what only Java or an operator uses', async () => {
  const project = await projectOf(
    filesOf(`
--- Main.kt
fun main() { println(Sum(1) + Sum(2)); App.run() }
class Sum(val size: Int) { operator fun plus(other: Sum) = this
  fun forgotten() {} }
private fun orphan() {}
fun forJava() {}
val width = 1
--- App.java
public class App { public static void run() { MainKt.forJava(); MainKt.getWidth(); } }
`),
  );
  const { unused } = await project.unused();
  expect(
    unused
      .map(({ symbol }) => symbol)
      .filter((symbol) => symbol !== 'Sum.size')
      .sort(),
  ).toEqual(['Sum.forgotten', 'orphan']);
});

test.each([
  'class Logged(val inner: Store) : Store by inner {',
  'class Logged(val inner: Store) : Store by inner\n{',
  'class Logged(inner: Store) :\n  Runnable,\n  Store by wrap<Store>(inner.also { it.hashCode() }) {',
  'object Logged : Store by wrap(null) {',
])('a class that delegates keeps its body: %s', async (head) => {
  const shop = await projectOf({
    'Store.kt': 'interface Store {\n  fun save()\n  fun load()\n}\nfun <T> wrap(store: T): T = store\n',
    'Logged.kt': `${head}\n  private val lines by lazy { 1 }\n  override fun save() = log()\n  private fun log() = load()\n}\n`,
  });
  expect(await callsFrom(shop, 'Logged.kt')).toEqual([
    ...(head.includes('wrap') ? [expect.stringMatching(/^Logged\S* > Store.kt#wrap$/)] : []),
    'Logged.log > Store.kt#Store.load',
    'Logged.save > Logged.kt#Logged.log',
  ]);
});

test('a companion’s valueOf is not hidden by the one that every enum has', async () => {
  const shop = await projectOf({
    'Size.kt': 'enum class Size {\n  BIG;\n  companion object {\n    fun valueOf(code: Int) = BIG\n  }\n}\n',
    'use.kt': 'fun read() = Size.valueOf(1)\n',
  });
  expect(await callsFrom(shop, 'use.kt')).toEqual(['read > Size.kt#Size.Companion.valueOf']);
});

import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, importsOf, tablesOf, testsFor } from './support.js';

const [lib, app] = ['lib/src/main/java/acme/lib', 'app/src/main/java/acme/app'];
const files = filesOf(`
--- lib/pom.xml
<project/>
--- ${lib}/Store.java
package acme.lib;
public interface Store { void save(); class Key { public void hash() {} } }
--- ${lib}/Base.java
package acme.lib;
public class Base { protected Store store; public void log(int level) {} }
--- ${lib}/SqlStore.java
package acme.lib;
public class SqlStore extends Base implements Store {
  public int size;
  public Key size() { return null; }
  public void log() {}
  public void save() { db.execute("DELETE FROM carts " +
     "WHERE id IN (SELECT id FROM stale)"); }
}
--- ${lib}/Util.java
package acme.lib;
public class Util { public static void tidy() {} public static void trim() {} enum Mode { ON; void flip() {} } }
--- lib/src/test/java/acme/lib/SqlStoreTest.java
package acme.lib;
class SqlStoreTest { @Test void saves() { Store s = new SqlStore(); s.save(); } }
--- lib/src/test/java/acme/lib/UtilTest.java
package acme.lib;
class UtilTest { @Test void tidies() { Util.tidy(); } }
--- app/build.gradle
--- other/src/main/java/acme/other/Util.java
package acme.other;
public class Util { public static void tidy() {} }
`);

const using = (imports: string, code: string) =>
  projectOf({
    ...files,
    [`${app}/App.java`]: `package acme.app;\n${imports}\nclass App extends acme.lib.Base { ${code} }`,
  });

test.each([
  ['import acme.lib.Util;', 'void f() { Util.tidy(); }', ['Util.java#Util.tidy']],
  ['import static acme.lib.Util.trim;', 'void f() { trim(); }', ['Util.java#Util.trim']],
  [
    'import static acme.lib.Util.*;',
    'void f() { tidy(); Mode.ON.flip(); }',
    ['Util.java#Util.Mode.flip', 'Util.java#Util.tidy'],
  ],
  ['', 'void f() { acme.lib.Util.tidy(); }', ['Util.java#Util.tidy']],
  ['', 'void f() { log(1); store.save(); }', ['Base.java#Base.log', 'Store.java#Store.save']],
  [
    'import acme.lib.*;',
    'void f(SqlStore s) { s.log(1); s.size().hash(); }',
    ['Base.java#Base.log', 'SqlStore.java#SqlStore.size', 'Store.java#Store.Key.hash'],
  ],
  [
    'import acme.lib.*; import java.util.List;',
    'void f(List<SqlStore> all) { all.forEach(s -> s.log()); all.get(0).save(); }',
    ['SqlStore.java#SqlStore.log', 'SqlStore.java#SqlStore.save'],
  ],
  [
    'import acme.lib.*;',
    '<T extends Store> void f(T t) { t.save(); var s = new SqlStore(); s.log(); }',
    ['SqlStore.java#SqlStore', 'SqlStore.java#SqlStore.log', 'Store.java#Store.save'],
  ],
  ['import other.Util;', 'void f() { Util.tidy(); }', []],
  ['', 'void f() { run(x -> x.hash()); }', ['Store.java#Store.Key.hash?']],
])('%s %s', async (imports, code, expected) => {
  expect(await callsFrom(await using(imports, code), `${app}/App.java`)).toEqual(
    expected.map((callee) => `App.f > ${lib}/${callee}`),
  );
});

test('a single import names its file, and the own package needs none', async () => {
  const project = await using('import acme.lib.Store.Key;', '');
  expect(await importsOf(project, `${app}/App.java`)).toEqual([`${lib}/Store.java`]);
  expect(await dependentsOf(project, `${lib}/Util.java`)).toEqual(['lib/src/test/java/acme/lib/UtilTest.java']);
});

test('the own package counts when only imports are followed', async () => {
  const { dependents } = await (await projectOf(files)).blast(`${lib}/Util.java`, { imports: true });
  expect(dependents.map(({ path }) => path)).toEqual(['lib/src/test/java/acme/lib/UtilTest.java']);
});

test('an implementation and its interface reach the test that calls through the interface', async () => {
  const project = await projectOf(files);
  for (const target of ['SqlStore.save', `${lib}/Store.java`]) {
    expect(await testsFor(project, target)).toEqual(['lib/src/test/java/acme/lib/SqlStoreTest.java']);
  }
});

test('reads SQL that is added together', async () => {
  expect(await tablesOf(await projectOf(files))).toEqual([
    'SqlStore.save writes carts 6',
    'SqlStore.save reads stale 7',
  ]);
});

test.each([
  [`${lib}/Util.java`, files[`${lib}/Util.java`]?.replace('tidy() {}', 'tidy() { trim(); }') ?? '', ['UtilTest']],
  [`${lib}/Util.java`, null, ['UtilTest']],
  ['lib/pom.xml', '<project></project>', ['SqlStoreTest', 'UtilTest']],
])('a diff in %s', async (path, text, tests) => {
  const root = makeRepo(files);
  writeFiles(root, { [path]: text });
  expect((await (await openAt(root)).diff()).tests).toEqual(
    tests.map((name) => `lib/src/test/java/acme/lib/${name}.java`),
  );
});

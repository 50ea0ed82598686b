import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt, projectOf } from '#test/project.js';

const TESTS = 'src/test/java/a';
const filesOf = (classes) =>
  Object.fromEntries(Object.entries(classes).map(([name, text]) => [`${TESTS}/${name}.java`, `package a;\n${text}`]));

async function classesRun(project) {
  const { commands, withoutRunner } = await project.tests(['build.gradle']);
  expect(withoutRunner).toEqual([]);
  return commands.flatMap(({ argv }) => argv.filter((word) => word.startsWith('a.'))).sort();
}

const run = async (classes, others = {}) =>
  classesRun(await projectOf({ 'build.gradle': '', ...filesOf(classes), ...others }));

test('a class is a test by what it declares, whatever its name', async () => {
  expect(
    await run({
      Jupiter: 'class Jupiter { @org.junit.jupiter.api.Test void a() {} }',
      Many: 'class Many { @ParameterizedTest @ValueSource(ints = 1) void a(int n) {} }',
      Ng: '@Test public class Ng { public void a() {} }',
      Old: 'public class Old extends junit.framework.TestCase { public void testA() {} }',
      Outer: 'class Outer { @Nested class Inner { @Test void a() {} } }',
      Two: 'class Two { @Test void a() {} static class Within { @Test void a() {} } } class Second { @Test void a() {} }',
      Fast: '@Test @interface Fast {}',
      Marked: 'class Marked { @Fast void a() {} }',
      All: '@RunWith(Suite.class) @Suite.SuiteClasses(Old.class) public class All {}',
    }),
  ).toEqual(
    ['All', 'Jupiter', 'Many', 'Marked', 'Ng', 'Old', 'Outer', 'Second', 'Two', 'Two$Within'].map(
      (name) => `a.${name}`,
    ),
  );
});

test('heirs of tests run, and bases and helpers do not', async () => {
  const kit = 'package kit; public abstract class Kit<T> { @Test void a() {} }';
  expect(
    await run(
      {
        BaseTest: 'abstract class BaseTest { @Test void a() {} }',
        Heir: 'class Heir extends BaseTest {}',
        Contract: 'interface Contract { @Test default void a() {} }',
        Keeper: 'class Keeper implements Contract {}',
        FromMain: 'import kit.*; class FromMain extends Kit<String> {}',
        FromJarTest: 'class FromJarTest extends org.kit.PublisherVerification {}',
        SetUpTest: 'class SetUpTest { @BeforeEach void a() {} }',
        TestClock: 'class TestClock extends java.time.Clock { /* @Test */ String text = "@Test"; }',
        Loop: 'class Loop extends Back {} class Back extends Loop {}',
      },
      {
        'src/main/java/kit/Kit.java': kit,
        'src/main/java/a/Shipped.java': 'package a; class Shipped { @Test void a() {} }',
        'src/test/resources/a/SampleTest.java': 'package a; class SampleTest { @Test void a() {} }',
      },
    ),
  ).toEqual(['a.FromJarTest', 'a.FromMain', 'a.Heir', 'a.Keeper']);
});

test('a change to a base selects its heirs, and an edit can make a helper one', async () => {
  const base = 'abstract class Base { @Test void a() {} }';
  const root = makeFolder({ 'build.gradle': '', ...filesOf({ Base: base, Later: 'class Later {}' }) });
  const project = await openAt(root);
  expect(await classesRun(project)).toEqual([]);
  writeFiles(root, filesOf({ Later: 'class Later extends Base {}' }));
  expect((await project.tests([`${TESTS}/Base.java#Base.a`])).tests).toEqual([`${TESTS}/Later.java`]);
});

test('an inherited test is selected for the code that it calls', async () => {
  const project = await projectOf({
    'pom.xml': '<project/>',
    'src/main/java/a/Calc.java': 'package a; class Calc { int add() { return 1; } }',
    ...filesOf({
      BaseTest: 'abstract class BaseTest { @Test void a() { new Calc().add(); } }',
      Heir: 'class Heir extends BaseTest {}',
      Old: 'public abstract class Old extends junit.framework.TestCase { public void testA() { new Calc().add(); } }',
      OldHeir: 'public class OldHeir extends Old {}',
      Contract: 'interface Contract { @Test default void a() { new Calc().add(); } }',
      Keeper: 'class Keeper implements Contract {}',
      Ng: '@Test public abstract class Ng { public void a() { new Calc().add(); } }',
      NgHeir: 'public class NgHeir extends Ng {}',
      Inner: 'abstract class Inner { @Nested class In { @Test void a() { new Calc().add(); } } }',
      InnerHeir: 'class InnerHeir extends Inner {}',
    }),
  });
  const { tests } = await project.tests(['src/main/java/a/Calc.java#Calc.add']);
  expect(tests).toEqual(['Heir', 'InnerHeir', 'Keeper', 'NgHeir', 'OldHeir'].map((name) => `${TESTS}/${name}.java`));
});

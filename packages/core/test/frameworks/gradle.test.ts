import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const testsIn = (folder, ...names) =>
  Object.fromEntries(
    names.map((name) => [`${folder}/a/${name}.java`, `package a; class ${name} { @Test void a() {} }`]),
  );

async function commandsOf(files, target = Object.keys(files)[0]) {
  const { commands, withoutRunner } = await (await projectOf(files)).tests([target]);
  expect(withoutRunner).toEqual([]);
  return commands.map(({ cwd, argv }) => `${cwd}: ${argv.join(' ').replaceAll('--tests ', '')}`);
}

test('names the classes, through the wrapper if there is one, whatever the script holds', async () => {
  const tests = testsIn('app/src/test/java', 'ATest', 'Should');
  expect(await commandsOf({ 'app/build.gradle': '}} test { "', ...tests })).toEqual([
    'app: gradle :test a.ATest a.Should',
  ]);
  expect(await commandsOf({ 'app/build.gradle': '', gradlew: '', 'gradlew.bat': '', ...tests })).toEqual([
    expect.stringContaining('app: ../gradlew'),
  ]);
});

test.each([
  [
    'settings.gradle',
    `\ufeffinclude 'a:b',\r\n  'c'\r\n// include 'd'\r\nproject(':c').projectDir = new File(rootDir, 'libs/c')`,
  ],
  ['settings.gradle.kts', 'include(\n":a:b",\n"c"\n)\nproject(":c").projectDir = file("$rootDir/libs/c")'],
])('finds the projects in %s, and asks for others by their folders', async (name, text) => {
  expect(
    await commandsOf({
      [name]: text,
      'd/build.gradle': '',
      ...testsIn('a/b/src/test/java', 'ATest'),
      ...testsIn('libs/c/src/test/java', 'CTest'),
      ...testsIn('d/src/test/java', 'DTest'),
    }),
  ).toEqual(['.: gradle :a:b:test a.ATest :c:test a.CTest', '.: gradle --project-dir=d test a.DTest']);
});

test.each([
  [
    'build.gradle',
    `sourceSets { slow { java.srcDir 'it' } }
    sourceSets.test.java.srcDirs += ['more']
    task slowly(type: Test) { testClassesDirs = sourceSets.slow.output.classesDirs }`,
  ],
  [
    'build.gradle.kts',
    `sourceSets { create("slow") { java { srcDir("it") } } }
    sourceSets["test"].java.srcDir("more")
    val slowly by tasks.registering(Test::class) { testClassesDirs = sourceSets["slow"].output.classesDirs }`,
  ],
])('finds the task of each source set in %s', async (name, text) => {
  expect(
    await commandsOf({
      [name]: text,
      ...testsIn('it', 'ATest'),
      ...testsIn('more', 'BTest'),
      ...testsIn('src/integrationTest/java', 'CTest'),
      ...testsIn('src/testFixtures/java', 'DTest'),
    }),
  ).toEqual(['.: gradle :slowly a.ATest :test a.BTest :integrationTest a.CTest']);
});

test('follows the filters of tasks, unless they are under a condition', async () => {
  expect(
    await commandsOf({
      'build.gradle': `subprojects {
        tasks.named('test') {
          exclude '**/*IT.class', '**/Manual*'
          filter { excludeTestsMatching '*.Never*' }
          if (System.getenv('CI')) { exclude '**/A*' }
        }
        tasks.register('it', Test) { include '**/*IT.class' }
      }`,
      'settings.gradle': "include 'm'",
      ...testsIn('m/src/test/java', 'ATest', 'BIT', 'ManualTest', 'NeverTest'),
    }),
  ).toEqual(['.: gradle :m:test a.ATest :m:it a.BIT']);
});

test('a change to the build’s own plug-ins selects its tests', async () => {
  const plugIn = 'buildSrc/src/main/groovy/conventions.gradle';
  expect(
    await commandsOf({
      [plugIn]: '',
      'buildSrc/build.gradle': '',
      'settings.gradle': '',
      ...testsIn('src/test/java', 'ATest'),
    }),
  ).toEqual(['.: gradle :test a.ATest']);
});

test('a source set has a task only if it is a suite, or is named as one of tests', async () => {
  const project = await projectOf({
    'build.gradle.kts': 'testing { suites { register<JvmTestSuite>("e2e") } }',
    ...testsIn('src/e2e/java', 'ATest'),
    ...testsIn('src/bundle/java', 'BTest'),
  });
  expect(await project.tests(['build.gradle.kts'])).toMatchObject({
    commands: [{ argv: ['gradle', ':e2e', '--tests', 'a.ATest'] }],
    withoutRunner: ['src/bundle/java/a/BTest.java'],
  });
});

test("runs a multiplatform project's common tests on the JVM's target", async () => {
  const spec = (name) => `package a\nclass ${name} { @Test fun a() {} }`;
  expect(
    await commandsOf({
      'build.gradle.kts': 'kotlin {\n jvm("desktop")\n js()\n}',
      'src/commonTest/kotlin/ATest.kt': spec('ATest'),
      'src/desktopTest/kotlin/BTest.kt': spec('BTest'),
    }),
  ).toEqual(['.: gradle :desktopTest a.ATest a.BTest']);
});

import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const pom = (body = '') => `\ufeff<?xml version="1.0"?>\r\n<project xmlns="x">\r\n${body}</project>`;
const plugin = (name, body) =>
  `<plugins><plugin><artifactId>maven-${name}-plugin</artifactId>${body}</plugin></plugins>`;
const FAILSAFE = plugin(
  'failsafe',
  '<executions><execution><goals><goal>integration-test</goal></goals></execution></executions>',
);
const testsIn = (folder, ...names) =>
  Object.fromEntries(
    names.map((name) => [`${folder}src/test/java/a/${name}.java`, `package a; class ${name} { @Test void a() {} }`]),
  );

async function commandsOf(files, targets = ['pom.xml']) {
  const { commands } = await (await projectOf(files)).tests(targets);
  return commands.map(
    ({ runner, cwd, argv }) => `${runner} ${cwd}: ${argv.filter((word) => !word.includes('failIfNo')).join(' ')}`,
  );
}

test('names the classes, through the wrapper if there is one', async () => {
  const files = { 'pom.xml': pom(), ...testsIn('', 'ATest', 'Should') };
  expect(await commandsOf(files)).toEqual(['maven .: mvn test -Dtest=a.ATest,a.Should']);
  expect(await commandsOf({ ...files, mvnw: '', 'mvnw.cmd': '' })).toEqual([expect.stringContaining(': ./mvnw')]);
});

test('a malformed POM has the defaults', async () => {
  for (const text of ['<project><build', '', '<project><modules><module/></modules><parent>x</parent></project>'])
    expect(await commandsOf({ 'pom.xml': text, ...testsIn('', 'ATest') })).toEqual([
      'maven .: mvn test -Dtest=a.ATest',
    ]);
});

test('a project with both builds uses one', async () => {
  const files = { 'pom.xml': pom(), 'build.gradle': '', ...testsIn('', 'ATest') };
  expect(await commandsOf(files)).toEqual([expect.stringMatching(/^maven/)]);
  expect(await commandsOf({ ...files, gradlew: '' })).toEqual([expect.stringMatching(/^gradle/)]);
});

test('builds only the modules that are needed, from the top of their reactor', async () => {
  const files = {
    'java/pom.xml': pom(`<modules><module>-odd</module><module>../beside</module></modules>
      <profiles><profile><id>more</id><modules><module>extra</module></modules></profile></profiles>`),
    ...Object.fromEntries(['java/-odd', 'beside', 'java/extra', 'java/alone'].map((at) => [`${at}/pom.xml`, pom()])),
    'java/-odd/src/it/sample/pom.xml': pom(),
    ...testsIn('java/-odd/src/it/sample/', 'SampleTest'),
    ...testsIn('java/-odd/', 'ATest'),
    ...testsIn('beside/', 'BTest'),
    ...testsIn('java/extra/', 'CTest'),
    ...testsIn('java/alone/', 'DTest'),
  };
  expect((await commandsOf(files, ['java/pom.xml'])).sort()).toEqual([
    'maven java/alone: mvn test -Dtest=a.DTest',
    expect.stringMatching(
      /^maven java: mvn test -pl (?=.*\.\.\/beside)(?=.*\.\/-odd)\S+ -am -Dtest=a\.[AB]Test,a\.[AB]Test$/,
    ),
    'maven java: mvn test -pl extra -am -Pmore -Dtest=a.CTest',
  ]);
});

test('follows the excludes of a parent, with properties, and those that a module appends', async () => {
  const excludes = (attribute, pattern) =>
    plugin(
      'surefire',
      `<configuration><excludes ${attribute}><exclude>${pattern}</exclude></excludes></configuration>`,
    );
  expect(
    await commandsOf({
      'pom.xml': pom(`<artifactId>top</artifactId><modules><module>m</module></modules>
        <properties><slow>**/Slow*.java, a.Whole#one</slow></properties>
        <build><pluginManagement>${excludes('', `\${slow}`)}</pluginManagement></build>`),
      'm/pom.xml': pom(`<parent><artifactId>top</artifactId></parent>
        <build>${excludes('combine.children="append"', '%regex[.*Manual.*]')}<!-- <exclude>**/A*</exclude> --></build>`),
      ...testsIn('m/', 'ATest', 'SlowTest', 'ManualTest', 'Whole'),
    }),
  ).toEqual(['maven .: mvn test -pl m -am -Dtest=a.ATest,a.Whole']);
});

test('gives integration tests to Failsafe, under the profile that has it', async () => {
  const tests = testsIn('', 'ATest', 'BIT');
  expect(await commandsOf({ 'pom.xml': pom(`<build>${FAILSAFE}</build>`), ...tests })).toEqual([
    'maven .: mvn verify -Dtest=a.ATest -Dit.test=a.BIT',
  ]);
  const profile = `<profiles><profile><id>it</id><build>${FAILSAFE}</build></profile></profiles>`;
  expect(await commandsOf({ 'pom.xml': pom(profile), ...tests })).toEqual([
    'maven .: mvn test -Dtest=a.ATest',
    'maven .: mvn verify -Pit -Dtest=None -Dit.test=a.BIT',
  ]);
});

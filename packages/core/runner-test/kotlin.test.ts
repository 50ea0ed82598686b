import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { statuses } from './support.js';

const [KOTLIN, JUNIT, KOTEST] = ['2.2.20', '5.11.4', '5.9.1'];
const CALC = 'src/main/kotlin/calc.kt';
const [PLAIN, SPEC] = ['src/test/kotlin/tests.kt', 'src/test/kotlin/CalcSpec.kt'];
const SOURCES = {
  '.gitignore': 'build\n.gradle\n.kotlin\ntarget',
  [CALC]: 'package a\nfun add() = 2',
  [PLAIN]:
    'package a\nimport org.junit.jupiter.api.*\nclass CalcTest { @Test fun `adds up`() = Assertions.assertEquals(2, add()) }',
  [SPEC]: `package a
import io.kotest.core.spec.style.FunSpec
class CalcSpec : FunSpec({ context("a sum") { test("is right") { check(add() == 2) } } })`,
  'src/test/kotlin/OtherSpec.kt':
    'package a\nclass OtherSpec : io.kotest.core.spec.style.StringSpec({ "fails" { error("no") } })',
};

const dependency = (group: string, name: string, version: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;

const BUILDS = {
  Gradle: {
    'gradle.properties': 'org.gradle.daemon=false\nkotlin.compiler.execution.strategy=in-process',
    'settings.gradle.kts': 'pluginManagement { repositories { mavenCentral() } }',
    'build.gradle.kts': `plugins { kotlin("jvm") version "${KOTLIN}" }
repositories { mavenCentral() }
dependencies {
  testImplementation("org.junit.jupiter:junit-jupiter:${JUNIT}")
  testImplementation("io.kotest:kotest-runner-junit5:${KOTEST}")
}
tasks.test { useJUnitPlatform() }`,
  },
  Maven: {
    'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><kotlin.compiler.daemon>false</kotlin.compiler.daemon></properties>
<!-- Kotest brings an older JUnit Platform, on which Jupiter's engine does not start. -->
<dependencyManagement><dependencies><dependency>
<groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>${JUNIT}</version><type>pom</type><scope>import</scope>
</dependency></dependencies></dependencyManagement>
<dependencies>
${dependency('org.jetbrains.kotlin', 'kotlin-stdlib', KOTLIN)}
${dependency('org.junit.jupiter', 'junit-jupiter', JUNIT)}
${dependency('io.kotest', 'kotest-runner-junit5-jvm', KOTEST)}
</dependencies>
<build><sourceDirectory>src/main/kotlin</sourceDirectory><testSourceDirectory>src/test/kotlin</testSourceDirectory><plugins>
<plugin><groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId><version>${KOTLIN}</version><extensions>true</extensions></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
</plugins></build></project>`,
  },
};

test.each(Object.keys(BUILDS))('%s runs the JUnit and Kotest classes that a change selects', async (build) => {
  const root = makeFolder({ ...SOURCES, ...BUILDS[build] });
  const project = await openAt(root);
  const run = async () => statuses(await project.runTests([`${CALC}#add`]));
  expect(await run()).toEqual({ [PLAIN]: 'passed', [SPEC]: 'passed' });
  writeFiles(root, { [CALC]: 'package a\nfun add() = 3' });
  expect(await run()).toEqual({ [PLAIN]: 'failed', [SPEC]: 'failed' });
});

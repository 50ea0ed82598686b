// The sources that Maven and Gradle are both tried on.

export const CALC = 'lib/src/main/java/a/Calc.java';
export const calc = (sum: number) => `package a; public class Calc { public static int add() { return ${sum}; } }`;

const CHECK = 'void adds() { Assertions.assertEquals(2, Calc.add()); }';
export const source = (body: string) => `package a; import org.junit.jupiter.api.*; ${body.replaceAll('CHECK', CHECK)}`;

export const TESTS = 'my app (x)/src/test/java/a';
export const SOURCES = {
  [CALC]: calc(2),
  'lib/src/test/java/a/OtherTest.java': source('class OtherTest { @Test void fails() { Assertions.fail(); } }'),
  [`${TESTS}/Calc$Should.java`]: source('class Calc$Should { @Test CHECK }'),
  [`${TESTS}/NestedTest.java`]: source('@DisplayName("A name") class NestedTest { @Nested class In { @Test CHECK } }'),
  [`${TESTS}/NestedTestToo.java`]: source('class NestedTestToo { @Test void fails() { Assertions.fail(); } }'),
  [`${TESTS}/TwoTest.java`]: source('class TwoTest { @Test void a() {} } class SecondTest { @Test CHECK }'),
  [`${TESTS}/BaseTest.java`]: source('abstract class BaseTest { @Test CHECK }'),
  [`${TESTS}/HeirTest.java`]: source('class HeirTest extends BaseTest {}'),
  [`${TESTS}/Contract.java`]: source('abstract class Contract { @Nested class In { @Test CHECK } }'),
  [`${TESTS}/Keeper.java`]: source('class Keeper extends Contract {}'),
};

/** The files that a change to `Calc` selects, each with this status. */
export const selected = (status: string, ...more: string[]) =>
  Object.fromEntries(
    [
      ...['Calc$Should', 'NestedTest', 'TwoTest', 'HeirTest', 'Keeper'].map((name) => `${TESTS}/${name}.java`),
      ...more,
    ].map((path) => [path, status]),
  );

export const IDLE = {
  [`${TESTS}/HeirTest.java`]: source('@Tag("never") class HeirTest extends BaseTest {}'),
  [`${TESTS}/TwoTest.java`]: source('@Disabled class TwoTest { @Test CHECK }'),
};
export const IDLE_STATUSES = { [`${TESTS}/HeirTest.java`]: 'empty', [`${TESTS}/TwoTest.java`]: 'skipped' };

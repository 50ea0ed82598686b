import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { filesOf } from '../languages/support.js';

const testProject = (head: string, body = '') =>
  `<Project ${head}><ItemGroup><ProjectReference Include="../lib/Lib.csproj" />${body}</ItemGroup></Project>`;

const SOLUTION = filesOf(`--- lib/Lib.csproj
<Project />
--- lib/Calc.cs
public class Calc { public static int Add() => 2; }
--- lib/SpeedTest.cs
public class SpeedTest {}
--- x/X.csproj
${testProject('', '<PackageReference Include="xunit.v3" />')}
--- x/Adding.cs
namespace Shop.X; public class Adding { public class Small { [Theory] public void Adds() => Calc.Add(); } }
--- x/ContractTests.cs
namespace Shop.X; public abstract class ContractTests { [Fact] public void Holds() => Calc.Add(); }
--- x/OnDisk.cs
namespace Shop.X; public class OnDisk : ContractTests {}
--- n/N.csproj
${testProject('')}
--- n/CalcFixture.cs
public class CalcFixture { [TestCase(1)] public void Adds(int a) => Calc.Add(); }
--- n/Idle.cs
public class Idle { [Test] public void Rests() {} }
--- n/Around.cs
[SetUpFixture] public class Around { [OneTimeSetUp] public void Start() {} }
--- m/M.csproj
${testProject('Sdk="MSTest.Sdk/3.6.0"')}
--- m/Sums.cs
[TestClass] public class Sums { [TestMethod] public void Adds() => Calc.Add(); }
--- other/Other.csproj
<Project />
--- other/OtherTests.cs
public class OtherTests { [Fact] public void Runs() {} }
`);

async function commandsFor(files: object, target: string) {
  const { commands } = await (await projectOf({ ...SOLUTION, ...files })).tests([target]);
  return commands.map(({ cwd, argv }) => `${cwd}: ${argv.join(' ')}`).sort();
}

test('each project runs the classes that have tests or inherit them', async () => {
  expect(await commandsFor({}, 'lib/Calc.cs')).toEqual([
    'm: dotnet test M.csproj -- --filter FullyQualifiedName~Sums',
    'n: dotnet test N.csproj --filter FullyQualifiedName~CalcFixture',
    'x: dotnet test X.csproj --filter FullyQualifiedName~Shop.X.Adding|FullyQualifiedName~Shop.X.OnDisk',
  ]);
});

test('global.json may choose the newer platform', async () => {
  const settings = { 'global.json': '{ "test": { "runner": "Microsoft.Testing.Platform" } }' };
  expect(await commandsFor(settings, 'lib/Calc.cs')).toEqual([
    'm: dotnet test --project M.csproj --filter FullyQualifiedName~Sums',
    'n: dotnet test --project N.csproj --filter FullyQualifiedName~CalcFixture',
    'x: dotnet test --project X.csproj --filter-class Shop.X.Adding* --filter-class Shop.X.OnDisk*',
  ]);
});

test("a project's file selects the tests of the projects that reference it, and a set-up those of its own", async () => {
  const project = await projectOf(SOLUTION);
  const testsOf = async (target: string) => (await project.tests([target])).tests.toSorted();
  expect(await testsOf('lib/Lib.csproj')).toEqual([
    'm/Sums.cs',
    'n/CalcFixture.cs',
    'n/Idle.cs',
    'x/Adding.cs',
    'x/OnDisk.cs',
  ]);
  expect(await testsOf('n/Around.cs')).toEqual(['n/CalcFixture.cs', 'n/Idle.cs']);
  expect(await testsOf('lib/SpeedTest.cs')).toEqual([]);
});

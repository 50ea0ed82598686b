// The real `dotnet test` builds, filters, runs and reports. No package is restored, so the attributes and the adapter are
// stand-ins, on the test platform that the SDK carries. What xUnit, NUnit and MSTest themselves do is not tested.
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { statuses } from './support.js';

Object.assign(process.env, { DOTNET_CLI_TELEMETRY_OPTOUT: '1', MSBUILDDISABLENODEREUSE: '1', DOTNET_NOLOGO: '1' });

const ADAPTER = `using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
public class FactAttribute : Attribute { public string Skip { get; set; } }
[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor {
  const string Id = "executor://plain";
  public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger log, ITestCaseDiscoverySink sink) {}
  public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) {}
  public void Cancel() {}
  public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
    var filter = context.GetTestCaseFilter(["FullyQualifiedName"], _ => TestCaseProperties.FullyQualifiedName);
    foreach (var source in sources)
    foreach (var type in Assembly.LoadFrom(source).GetTypes().Where(type => !type.IsAbstract))
    foreach (var method in type.GetMethods()) {
      var test = new TestCase($"{type.FullName}.{method.Name}", new Uri(Id), source);
      if (method.GetCustomAttribute<FactAttribute>() is not { } fact || !filter.MatchTestCase(test, _ => test.FullyQualifiedName)) continue;
      var outcome = fact.Skip == null ? TestOutcome.Passed : TestOutcome.Skipped;
      try { if (fact.Skip == null) method.Invoke(Activator.CreateInstance(type), null); }
      catch (TargetInvocationException) { outcome = TestOutcome.Failed; }
      handle.RecordResult(new TestResult(test) { Outcome = outcome });
    }
  }
}`;

const project = (body = '') => `<Project Sdk="Microsoft.NET.Sdk">${body}</Project>`;
const calc = (sum: number) => `namespace Shop; public static class Calc { public static int Add() => ${sum}; }`;
const CHECK = '[Fact] public void Adds() { if (Calc.Add() != 2) throw new Exception(); }';
const HOST = '$(MSBuildToolsPath)';

const SOLUTION = {
  '.gitignore': 'bin\nobj',
  'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>',
  'Directory.Build.props': `<Project><PropertyGroup>
    <TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
    <UseSharedCompilation>false</UseSharedCompilation><NuGetAudit>false</NuGetAudit>
  </PropertyGroup></Project>`,
  'lib/Lib.csproj': project(),
  'lib/Calc.cs': calc(2),
  'adapter/Plain.TestAdapter.csproj': project(
    `<ItemGroup><Reference Include="${HOST}/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" /></ItemGroup>`,
  ),
  'adapter/Adapter.cs': ADAPTER,
  'my tests/Tests.csproj': project(`<PropertyGroup>
    <IsTestProject>true</IsTestProject><GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
  </PropertyGroup><ItemGroup>
    <Reference Include="${HOST}/testhost.dll" />
    <ProjectReference Include="../lib/Lib.csproj" /><ProjectReference Include="../adapter/Plain.TestAdapter.csproj" />
  </ItemGroup>`),
  'my tests/Direct.cs': `namespace Shop.Tests; public class Direct { public class Inner { ${CHECK} } }`,
  'my tests/Contract.cs': `namespace Shop.Tests; public abstract class Contract { ${CHECK} }`,
  'my tests/Heir.cs': 'namespace Shop.Tests; public class Heir : Contract {}',
  'my tests/Apart.cs':
    'namespace Shop.Tests; public class Apart { [Fact] public void Fails() => throw new Exception(); }',
  'my tests/Idle.cs': 'namespace Shop.Tests; public class Idle { [Fact(Skip = "later")] public void Waits() {} }',
};

test('dotnet test runs what a change selects, and tells a failure, a skip and a file that does not compile', async () => {
  const root = makeFolder(SOLUTION);
  const solution = await openAt(root);
  const run = (target = 'lib/Calc.cs#Calc.Add') => solution.runTests([target]);
  const selected = (status: string) => ({ 'my tests/Direct.cs': status, 'my tests/Heir.cs': status });

  const whole = await run();
  expect(whole.problems).toEqual([]);
  expect(statuses(whole)).toEqual(selected('passed'));

  writeFiles(root, { 'lib/Calc.cs': calc(3) });
  expect(statuses(await run())).toEqual(selected('failed'));
  expect(statuses(await run('my tests/Idle.cs'))).toEqual({ 'my tests/Idle.cs': 'skipped' });

  writeFiles(root, { 'my tests/Idle.cs': SOLUTION['my tests/Idle.cs'].replace('Waits() {}', 'Waits() => Gone();') });
  expect(statuses(await run('my tests/Idle.cs'))).toEqual({ 'my tests/Idle.cs': 'failed' });
});

import { describe, expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { callersOf, gapsIn } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';
import { callsFrom, dependentsOf, filesOf, tablesOf } from './support.js';

const project = (text: string) => projectOf(filesOf(text));

describe('names', () => {
  test('a type is found in the nearest namespace, then by usings, aliases and its full name', async () => {
    const shop = await project(`--- a/Cart.cs
namespace Shop; public class Cart { public static void Open() {} public class Line { public void Drop() {} } }
--- b/Cart.cs
namespace Old { public class Cart { public static void Open() {} } }
--- b/Box.cs
namespace Old; public class Box { public static void Pack() {} }
--- b/BoxOfT.cs
namespace Old; public class Box<T> { public static void Pack() {} }
--- Inner.cs
namespace Shop.Web; using Old; class Inner { void Run() => Cart.Open(); }
--- Use.cs
using Old; using Was = Old.Cart; using static Old.Box;
namespace Shop.Web;
class Use {
  void Near() => Cart.Open();
  void Full() => Old.Cart.Open();
  void Alias() => Was.Open();
  void Static() => Pack();
  void Generic() => Box<int>.Pack();
  void Nested(global::Shop.Cart.Line line) => line.Drop();
}
`);
    expect(await callsFrom(shop, 'Inner.cs')).toEqual(['Inner.Run > b/Cart.cs#Cart.Open']);
    expect(await callsFrom(shop, 'Use.cs')).toEqual([
      'Use.Alias > b/Cart.cs#Cart.Open',
      'Use.Full > b/Cart.cs#Cart.Open',
      'Use.Generic > b/BoxOfT.cs#Box.Pack',
      'Use.Near > a/Cart.cs#Cart.Open',
      'Use.Nested > a/Cart.cs#Cart.Line.Drop',
      'Use.Static > b/Box.cs#Box.Pack',
    ]);
  });

  const SOLUTION = filesOf(`--- Directory.Build.props
<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>
--- app/App.csproj
<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup>
  <ProjectReference Include="..\\mid\\Mid.csproj" /> <!-- <ProjectReference Include="../old/Old.csproj" /> -->
  <Using Include="Tax" /> <Compile Include="../shared/Log.cs" Link="Log.cs" />
</ItemGroup></Project>
--- mid/Mid.csproj
<Project><ItemGroup><ProjectReference Include="../lib/Lib.csproj" /></ItemGroup></Project>
--- lib/Lib.csproj
<Project />
--- old/Old.csproj
<Project />
--- shared/Log.cs
static class Log { public static void Write() {} }
--- lib/Lib.cs
namespace Shop { public class Cart { public static void Open() {} } public static class Sums { public static void Add() {} } }
namespace Tax { public class Rate { public static void Find() {} } }
namespace Microsoft.Extensions.Hosting { public static class Setup { public static void AddShop(this IHostBuilder host) {} } }
--- old/Cart.cs
namespace Shop; public class Cart { public static void Open() {} }
--- old/Use.cs
class Stranger { void Run() => Cart.Open(); }
--- app/Usings.cs
global using Shop; global using static Shop.Sums; global using Fee = Tax.Rate;
--- app/Use.cs
class Use {
  void Global() => Cart.Open();
  void OfProject() => Rate.Find();
  void Implicit(IHostBuilder host) => host.AddShop();
  void Linked() => Log.Write();
  void Static() => Add();
  void Alias() => Fee.Find();
}
`);
  const savedAs = {
    'plain text': (text: string) => text,
    'UTF-8 with a mark and CRLF': (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'UTF-16': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  };

  test.each(Object.entries(savedAs))('projects decide what is in scope, in %s', async (_, save) => {
    const shop = await projectOf(
      Object.fromEntries(Object.entries(SOLUTION).map(([path, text]) => [path, save(text)])),
    );
    expect(await callsFrom(shop, 'app/Use.cs')).toEqual([
      'Use.Alias > lib/Lib.cs#Rate.Find',
      'Use.Global > lib/Lib.cs#Cart.Open',
      'Use.Implicit > lib/Lib.cs#Setup.AddShop',
      'Use.Linked > shared/Log.cs#Log.Write',
      'Use.OfProject > lib/Lib.cs#Rate.Find',
      'Use.Static > lib/Lib.cs#Sums.Add',
    ]);
    expect(await dependentsOf(shop, 'old/Cart.cs')).toEqual([]);
    expect(gapsIn(await shop.blast('app/Usings.cs')).map(({ code }) => code)).toEqual(['global_declarations']);
  });

  test('the parts of a partial class share their members and their bases', async () => {
    const shop = await project(`--- Base.cs
class Base { public virtual void Save() {} }
--- Cart.cs
partial class Cart : Base { void Open() => Count(); }
--- Cart.Count.cs
partial class Cart { int size = Sizes.First(); public void Count() => Open(); public override void Save() {} }
--- Sizes.cs
static class Sizes { public static int First() => 1; }
--- Use.cs
class Use { void Run(Cart cart) => cart.Count(); void Any(Base one) => one.Save(); }
`);
    expect(await callersOf(shop, 'Cart.Count.cs#Cart.Count')).toEqual(['Cart.cs Cart.Open', 'Use.cs Use.Run']);
    expect(await callersOf(shop, 'Cart.cs#Cart.Open')).toEqual(['Cart.Count.cs Cart.Count']);
    expect((await shop.callers('Cart.Count.cs#Cart.Save')).callers.map(({ symbol }) => symbol)).toEqual(['Use.Any']);
    expect(await dependentsOf(shop, 'Sizes.cs')).toEqual(['Cart.Count.cs', 'Cart.cs', 'Use.cs']);
  });
});

describe('calls', () => {
  const LIBRARY = `--- Lib.cs
public class Item { public void Use() {} public Item Next { get; set; } }
public class Decoy { public void Use() {} }
public record Line(Item Item, int Count);
public class Repo<T> { public T Get(int id) => default; public List<T> Get(IEnumerable<int> ids) => []; public void Each(Action<T> act) {} }
public class Items : Repo<Item> { public Task<Item> Load() => null; public Item this[string key] => null; }
public static class Tools { public static T Same<T>(T value) => value; public static T Make<T>() => default; }
`;
  test.each([
    'var item = new Item(); item.Use();',
    'items.Get(1).Use();',
    'foreach (var one in items.Get(new List<int>())) one.Use();',
    'items.Each(one => one.Use());',
    '(await items.Load().ConfigureAwait(false)).Next?.Use();',
    'items.Load().Result.Use();',
    'items["a"].Use();',
    'Tools.Same(line.Item).Use();',
    'Tools.Make<Item>().Use();',
    '(line with { Count = 2 }).Item.Use();',
    'lines.Where(one => one.Count > 0).Select(one => one.Item).First().Use();',
    'foreach (var group in lines.GroupBy(one => one.Item)) group.Key.Use();',
    'foreach (var (key, value) in byName) value.Use();',
    'if (byName.TryGetValue("a", out var found)) found.Use();',
    '(from one in lines let item = one.Item select new { item }).Single().item.Use();',
    'if (thing is Line { Item: var item }) item.Use();',
    'if (1 == line?.Count && thing is Item item) item.Use();',
    'var pair = (line.Item, 1); pair.Item.Use();',
    'Get().Use(); Item Get() => null;',
    'options.Value.Use();',
    '"ab".Select(letter => line.Item).Last().Use();',
  ])('the receiver is known in %s', async (code) => {
    const shop = await project(`${LIBRARY}--- Use.cs
class A(Items items, IOptions<Item> options) { async void Run(Line line, Line[] lines, Dictionary<string, Item> byName, object thing) { ${code} } }`);
    const calls = await callsFrom(shop, 'Use.cs');
    expect(calls.filter((call) => call.includes('.Use'))).toEqual(['A.Run > Lib.cs#Item.Use']);
  });

  test('an extension method is chosen by its receiver, and is only possible on one that is not known', async () => {
    const shop = await project(`${LIBRARY}--- OfItem.cs
namespace Ext; static class OfItem { public static void Show(this Item item) {} public static void Use(this Item item) {} }
--- OfList.cs
namespace Ext; static class OfList { public static void Show(this IEnumerable<Item> all) {} public static bool Empty<T>(this IEnumerable<T> all) => true; }
--- OfText.cs
namespace Ext;
static class OfText {
  extension(string text) { public void Show() {} }
}
--- Hidden.cs
namespace Other; static class Hidden { public static void Show(this Item item) {} }
--- Use.cs
using Ext;
class A {
  void One(Item item) { item.Show(); item.Use(); }
  void Many(List<Item> all) => all.Show();
  void Text() => "a".Trim().Show();
  void Loose(dynamic thing) => thing.Empty();
}
`);
    expect(await callsFrom(shop, 'Use.cs')).toEqual([
      'A.Loose > OfList.cs#OfList.Empty?',
      'A.Many > OfList.cs#OfList.Show',
      'A.One > Lib.cs#Item.Use',
      'A.One > OfItem.cs#OfItem.Show',
      'A.Text > OfText.cs#OfText.Show',
    ]);
  });

  test("a foreign base's property may hold one of the project's objects, or be named as one of its classes", async () => {
    const shop = await project(`${LIBRARY}--- Page.cs
class Page : View<Item> { void Show() => Model.Use(); object Who() => Decoy.Claims; }
--- Plain.cs
class Plain : View { void Show() => Screen.Use(); }
`);
    expect(await callersOf(shop, 'Lib.cs#Item.Use')).toEqual(['Page.cs Page.Show?']);
    expect(await callersOf(shop, 'Lib.cs#Decoy')).toEqual(['Page.cs Page.Who?']);
  });

  test('an inherited method may implement an interface that only the heir names', async () => {
    const shop = await project(`--- Basket.cs
class Basket { public int Price() => 1; }
--- Cart.cs
class Cart : Basket, IPriced {}
--- IPriced.cs
interface IPriced { int Price(); }
--- Use.cs
class Use { int Run(IPriced one) => one.Price(); }
`);
    expect(await dependentsOf(shop, 'Basket.cs#Basket.Price')).toContain('Use.cs');
  });

  test('`new()`, a base constructor and top-level statements call too', async () => {
    const shop = await project(`--- Base.cs
class Base { public Base(int size) {} public static void Take(Base one) {} }
--- Heir.cs
class Heir : Base { Heir() : base(1) {} Base Copy() => new(2); }
--- Program.cs
Base.Take(new(3)); Help(); void Help() {}
`);
    expect(await callsFrom(shop, 'Heir.cs')).toEqual(['Heir.Copy > Base.cs#Base', 'Heir.Heir > Base.cs#Base.Base']);
    expect(await callsFrom(shop, 'Program.cs')).toEqual([
      ' > Base.cs#Base',
      ' > Base.cs#Base.Take',
      ' > Program.cs#Help',
    ]);
  });
});

test('a property has its readers and writers, and its getter runs for them', async () => {
  const shop = await project(`--- Tax.cs
static class Tax { public static int Of(int net) => net; }
--- Cart.cs
class Cart { public int Net { get; set; } public int Gross => Tax.Of(Net); }
--- Use.cs
class Use { Cart Make() => new Cart { Net = 1 }; void Add(Cart cart) => cart.Net++; }
--- Show.cs
class Show { int Total(Cart cart) => cart.Gross; }
--- Loose.cs
class Loose { int Total(dynamic cart) { Cart known; return cart.Gross; } }
`);
  const { callers } = await shop.callers('Cart.cs#Cart.Net');
  expect(callers.map(({ symbol, access }) => `${symbol} ${access}`).sort()).toEqual([
    'Cart.Gross read',
    'Use.Add write',
    'Use.Make write',
  ]);
  const { dependents } = await shop.blast('Tax.cs#Tax.Of');
  // Whoever has a cart may send it to a serializer, which reads every property.
  expect(dependents.map(({ path, confidence }) => `${path} ${confidence}`).sort()).toEqual([
    'Cart.cs exact',
    'Loose.cs possible',
    'Show.cs exact',
    'Use.cs possible',
  ]);
});

test('a diff narrows to the member that changed, also where the grammar needs help', async () => {
  const cart = (size: number) => `class Cart {\n  public int[] None() => [];\n  public int Size() => ${size};\n}\n`;
  const root = makeRepo({
    'Cart.cs': cart(1),
    'A.cs': 'class A { object Run(Cart cart) => cart.None(); }',
    'B.cs': 'class B { int Run(Cart cart) => cart.Size(); }',
  });
  writeFiles(root, { 'Cart.cs': cart(2) });
  const diff = await (await openAt(root)).diff();
  expect(diff.dependents.map(({ path }) => path)).toEqual(['B.cs']);
  expect(gapsIn(diff)).toEqual([]);
});

describe('an answer is incomplete', () => {
  const CART = { 'Cart.cs': 'public class Cart { public int Total() => 1; public int Size() => 2; }' };
  const MAIN = { 'Program.cs': 'new Cart().Total(); new Cart().Size();' };
  const codesFor = async (files: object, target: string) =>
    gapsIn(await (await projectOf({ ...CART, ...MAIN, ...files })).blast(target)).map(
      ({ path, code }) => `${path} ${code}`,
    );

  test('for what a Razor file names, and not for its prose', async () => {
    const page = { 'Page.razor': '@inject Cart cart\n<p>Size matters</p><b>@cart.Total()</b>' };
    expect(await codesFor(page, 'Cart.cs#Cart.Total')).toEqual(['Page.razor named_in_text']);
    expect(await codesFor(page, 'Cart.cs#Cart.Size')).toEqual([]);
  });

  test('for a class that only reflection may make', async () => {
    const files = {
      'Scan.cs': 'class Scan { object All(Assembly a) => a.GetTypes(); }',
      'Job.cs': 'class Job { public void Run() {} }',
    };
    expect(await codesFor(files, 'Job.cs')).toEqual(['Scan.cs computed_import']);
    expect(await codesFor(files, 'Cart.cs')).toEqual([]);
  });

  test('for what a foreign base may call', async () => {
    const files = {
      'Worker.cs': 'class Worker : BackgroundService { protected override void Execute() => new Cart().Size(); }',
    };
    expect(await codesFor(files, 'Cart.cs#Cart.Size')).toEqual(['Worker.cs foreign_base']);
    expect(await codesFor(files, 'Cart.cs#Cart.Total')).toEqual([]);
  });

  test('beside a file or a project that does not parse', async () => {
    expect(await codesFor({ 'Half.cs': 'class Half { void M( { Cart' }, 'Cart.cs')).toEqual(['Half.cs syntax_error']);
    expect(await codesFor({ 'App.csproj': '<Project><ItemGroup>' }, 'Cart.cs')).toEqual([
      'App.csproj invalid_manifest',
    ]);
  });
});

test('SQL is read in every kind of string', async () => {
  const shop = await project(`--- Db.cs
class Db {
  void A() => Run(@"SELECT ""id"" FROM users");
  void B(int id) => Run($"DELETE FROM orders WHERE id = {id}");
  void C() => Run("""
    INSERT INTO logs (a) VALUES (1)
    """);
}
`);
  expect(await tablesOf(shop)).toEqual(['Db.A reads users 2', 'Db.B writes orders 3', 'Db.C writes logs 5']);
});

test('side effects are found through calls', async () => {
  const shop = await project(`--- Job.cs
class Job(HttpClient http) {
  public void Run() { Save(); http.GetAsync(Environment.GetEnvironmentVariable("HOOK")); Process.Start("a"); }
  void Save() => File.WriteAllText("a", Path.Combine("b", "c"));
}
`);
  const { effects } = await shop.effects('Job.cs#Job.Run');
  expect(effects.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
    'environment HOOK',
    'filesystem File.WriteAllText',
    'network HttpClient.GetAsync',
    'process Process.Start',
  ]);
});

test('unused code is listed, without what the runtime, a serializer or Razor may use', async () => {
  const shop = await project(`--- App.csproj
<Project Sdk="Microsoft.NET.Sdk.Web"></Project>
--- Program.cs
var cart = new Cart();
cart.Add();
--- Cart.cs
public class Cart {
  public string Note { get; set; }
  public void Add() {}
  private void Forgotten() {}
  public int Shown() => 1;
  public override string ToString() => "";
}
--- Old.cs
class Old {}
--- Page.razor
<b>@cart.Shown()</b>
`);
  const { unused } = await shop.unused();
  expect(unused.map(({ path, symbol }) => `${path} ${symbol}`.trim()).sort()).toEqual([
    'Cart.cs Cart.Forgotten',
    'Old.cs',
  ]);
});

test('search finds a method by its words', async () => {
  const shop = await project('--- Cart.cs\nclass Cart {\n  void ApplyDiscount() {}\n  void Clear() {}\n}\n');
  expect((await shop.search('apply discount')).results[0]).toMatchObject({ path: 'Cart.cs' });
});

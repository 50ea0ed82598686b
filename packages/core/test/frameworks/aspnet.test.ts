import { expect, test } from 'vitest';
import { dependentsOf, gapsIn, routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';
import { filesOf } from '../languages/support.js';

const project = (text: string) => projectOf(filesOf(text));

test('a controller has the routes of its attributes, and those that it inherits', async () => {
  const app = await project(`--- Base.cs
[ApiController, Route("api/[controller]")]
public abstract class Crud : ControllerBase {
  [HttpGet("{id:int}")] public virtual int Get(int id) => id;
  [HttpPut("{id}")] public int Update(int id, string body) => id;
  [HttpPut("bulk")] public virtual int Update(string body) => 1;
}
--- Users.cs
public class UsersController : Crud {
  const string Files = "files";
  public override int Get(int id) => 2;
  [NonAction] public override int Update(string body) => 2;
  [HttpGet, HttpPost] public int List() => 1;
  [HttpDelete, Route("[action]/{id?}")] public int PurgeAsync() => 1;
  [HttpGet($"~/{Files}/{{**path}}")] public int File() => 1;
}
--- UsersTests.cs
class UsersTests(HttpClient client) {
  [Fact] void Gets(int id) => client.GetAsync($"/api/Users/{id}");
  [Fact] void Posts() => client.PostAsJsonAsync("api/users", 1);
  [Fact] void Purges() => client.SendAsync(new HttpRequestMessage(HttpMethod.Delete, new Uri("/api/users/purge/1", UriKind.Relative)));
}
`);
  expect(await routesOf(app)).toEqual([
    'GET /api/users UsersController.List',
    'POST /api/users UsersController.List < UsersTests.cs UsersTests.Posts',
    'DELETE /api/users/purge/{id} UsersController.PurgeAsync < UsersTests.cs UsersTests.Purges',
    'GET /api/users/{id} UsersController.Get < UsersTests.cs UsersTests.Gets',
    'PUT /api/users/{id} Crud.Update',
    'GET /files/{path*} UsersController.File',
  ]);
});

test("the project's own route attributes are followed through their constructors", async () => {
  const app = await project(`--- Attributes.cs
class VersionedAttribute : Attribute, IRouteTemplateProvider {
  public VersionedAttribute(int version, string name) { Template = $"v{version}/{name}"; }
  public string Template { get; }
}
class V2Attribute : VersionedAttribute { public V2Attribute(string name = "[controller]") : base(2, name) {} }
class PutByIdAttribute : HttpPutAttribute { public PutByIdAttribute() : base("{id}") {} }
class PeekAttribute : Attribute, IActionHttpMethodProvider { public IEnumerable<string> HttpMethods => ["HEAD"]; }
--- Tags.cs
[V2] public class TagController : Controller { [PutById] public void Put() {} [Peek] public void Has() {} }
[V2("config/ui")] public class UiController : Controller { [HttpGet] public void Get() {} }
`);
  expect(await routesOf(app)).toEqual([
    'GET /v2/config/ui UiController.Get',
    'HEAD /v2/tag TagController.Has',
    'PUT /v2/tag/{id} TagController.Put',
  ]);
});

test('an action that is routed by convention leaves the answer incomplete', async () => {
  const app = await project(`--- Home.cs
public class HomeController : Controller { public int Index() => Texts.Title(); }
--- Texts.cs
static class Texts { public static int Title() => 1; }
`);
  expect(await routesOf(app)).toEqual([]);
  expect(gapsIn(await app.blast('Texts.cs')).map(({ code }) => code)).toEqual(['foreign_base']);
});

const SHOP = `--- api/Api.csproj
<Project Sdk="Microsoft.NET.Sdk.Web" />
--- api/Program.cs
var builder = WebApplication.CreateBuilder(args);
builder.Services.AddScoped<IStore, Store>();
var app = builder.Build();
app.MapGroup("/v1").RequireAuthorization().MapOrders();
app.MapMethods("/health", [HttpMethods.Head, "GET"], () => Health.Check());
app.Run();
public partial class Program {}
--- api/Orders.cs
static class Orders {
  public static RouteGroupBuilder MapOrders(this IEndpointRouteBuilder routes) {
    var group = routes.MapGroup("orders").WithTags("a");
    group.MapGet("/{id:int}", Show).WithName("b");
    group.MapPost("/", (IStore store) => store.Save());
    return group;
  }
  static int Show(int id) => id;
}
--- api/Health.cs
static class Health { public static int Check() => 1; }
--- api/IStore.cs
interface IStore { void Save(); }
--- api/Store.cs
class Store : IStore { public Store() { Disk.Open(); } public void Save() {} }
--- api/Disk.cs
static class Disk { public static void Open() {} }
--- tests/Tests.csproj
<Project><ItemGroup><ProjectReference Include="../api/Api.csproj" /></ItemGroup></Project>
--- tests/ShowTests.cs
class ShowTests(WebApplicationFactory<Program> app) : IClassFixture<WebApplicationFactory<Program>> {
  [Fact] void Shows() => app.CreateClient().GetAsync("/v1/orders/7");
}
--- tests/SaveTests.cs
class SaveTests(HttpClient client) { [Fact] void Saves() => Post("/v1/orders"); void Post(string path) => client.PostAsync(path, null); }
`;

test('minimal APIs are put together across groups and extension methods', async () => {
  expect(await routesOf(await project(SHOP))).toEqual([
    'GET /health ANY /health',
    'HEAD /health ANY /health',
    'POST /v1/orders POST / < tests/SaveTests.cs SaveTests.Saves',
    'GET /v1/orders/{id} Orders.Show < tests/ShowTests.cs ShowTests.Shows',
  ]);
});

test('a change selects the tests that request it, and those that start the application it sets up', async () => {
  const app = await project(SHOP);
  const testsOf = async (target: string) => (await app.tests([target])).tests;
  expect(await testsOf('api/Orders.cs#Orders.Show')).toEqual(['tests/ShowTests.cs']);
  expect(await testsOf('api/Store.cs#Store.Save')).toEqual(['tests/SaveTests.cs']);
  expect(await testsOf('api/Program.cs')).toContain('tests/ShowTests.cs');
});

test("whoever asks for a service depends on its class's constructor", async () => {
  expect(await dependentsOf(await project(SHOP), 'api/Disk.cs')).toEqual(
    expect.arrayContaining(['api/Orders.cs', 'tests/SaveTests.cs']),
  );
});

test('a hosted service and middleware are left as openings', async () => {
  const app = await project(`--- Program.cs
var app = WebApplication.Create();
app.UseMiddleware<Guard>();
--- Guard.cs
class Guard { public void Invoke() {} }
`);
  expect(gapsIn(await app.blast('Guard.cs#Guard.Invoke')).map(({ code }) => code)).toEqual(['handed_over']);
});

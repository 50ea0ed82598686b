import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { filesOf } from '../languages/support.js';

const IMPORTS = 'import io.ktor.server.routing.*\nimport io.ktor.server.response.*';
const TEST_IMPORTS = 'import io.ktor.client.request.*\nimport io.ktor.server.testing.*';
const FILES = filesOf(`
--- build.gradle.kts
--- src/main/kotlin/App.kt
${IMPORTS}
const val API = "/api"
fun Application.module(users: Users) {
  routing {
    get("/") { call.respondText("home") }
    route("$API/v1") { authenticate("jwt") { userRoutes(users) } }
    route("/ping", HttpMethod.Head) { handle { pong() } }
    get("/files/{path...}") { send() }
    get<Articles.One> { show(it) }
  }
}
@Resource("/articles") class Articles { @Resource("{id}") class One(val parent: Articles, val id: Int) }
--- src/main/kotlin/UserRoutes.kt
${IMPORTS}
fun Route.userRoutes(users: Users) = route("users") {
  val limit = 10
  get { call.respond(users.list(limit)) }
  delete("{id}") { users.remove(cache.get("id")) }
}
--- src/main/kotlin/Users.kt
class Users { fun list(limit: Int) = listOf(limit); fun remove(id: Int) {} }
--- src/test/kotlin/ListTest.kt
${TEST_IMPORTS}
class ListTest { @Test fun lists() = testApplication { application { module(Users()) }; client.get("/api/v1/users") } }
--- src/test/kotlin/RemoveTest.kt
${TEST_IMPORTS}
class RemoveTest { @Test fun removes() = testApplication { application { module(Users()) }; client.delete { url("/api/v1/users/$id") } } }
`);

test('routes have every prefix, their own handlers, and their clients', async () => {
  const { routes, unmatched } = await (await projectOf(FILES)).routes();
  const lines = routes.map(
    ({ method, path, handler, clients }) =>
      `${method} ${path} > ${handler.symbol} < ${clients.map(({ symbol }) => symbol)}`,
  );
  expect(lines.sort()).toEqual([
    'DELETE /api/v1/users/{id} > DELETE /users/{id} < RemoveTest.removes',
    'GET / > GET / < ',
    'GET /api/v1/users > GET /users < ListTest.lists',
    'GET /articles/{id} > GET /Articles.One < ',
    'GET /files/{path*} > GET /files/{path...} < ',
    'HEAD /ping > module < ',
  ]);
  expect(unmatched).toEqual([]);
});

test('a change selects the test that requests its route', async () => {
  const { tests } = await (await projectOf(FILES)).tests(['Users.remove']);
  expect(tests).toEqual(['src/test/kotlin/RemoveTest.kt']);
});

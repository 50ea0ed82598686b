import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const HANDLERS = `package main
import "net/http"
${['list', 'show', 'create', 'remove'].map((name) => `func ${name}(w http.ResponseWriter, r *http.Request) {}`).join('\n')}
func auth(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}`;

const appOf = (library: string, code: string, more: Record<string, string> = {}) =>
  projectOf({
    'go.mod': `module example.com/app\nrequire ${library} v1.0.0`,
    'handlers.go': HANDLERS,
    'main.go': `package main\nimport "net/http"\nimport "${library}"\n${code}`,
    ...more,
  });

const MUX = `func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /users", list)
	mux.Handle(http.MethodGet+" /users/{id}", http.HandlerFunc(show))
	return auth(mux)
}
type files struct{}
func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func root() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/api/", http.StripPrefix("/api", api()))
	mux.Handle("/files/", &files{})
	mux.HandleFunc("POST /ping", func(w http.ResponseWriter, r *http.Request) { fmt.Println("one") })
	return mux
}
func main() { http.ListenAndServe(":80", root()) }`;

const testOf = (name: string, request: string) => `package main
import ("net/http/httptest"; "testing")
func Test${name}(t *testing.T) { root().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(${request}, nil)) }`;

test('muxes nest through wrappers and StripPrefix, and clients are followed through their own', async () => {
  const client = `package client
import ("fmt"; "net/http"; "net/url")
type Client struct{ base string }
func (c *Client) do(method, path string) {
	u, _ := url.Parse(c.base + path)
	http.NewRequest(method, u.String(), nil)
}
func (c *Client) User(id int) { c.do(http.MethodGet, fmt.Sprintf("/api/users/%d", id)) }
func Users(c *http.Client, r *http.Request) { c.Get("http://localhost/api/users"); r.Header.Get("/files/a") }`;
  expect(await routesOf(await appOf('fmt', MUX, { 'client/client.go': client }))).toEqual([
    'GET /api/users list < client/client.go Users',
    'GET /api/users/{id} show < client/client.go Client.User',
    'ANY /files/{path*} files.ServeHTTP',
    'POST /ping POST /ping',
  ]);
});

test('a test reaches the routes that it requests, and their middleware', async () => {
  const project = await appOf('fmt', MUX, {
    'list_test.go': testOf('List', '"GET", "/api/users"'),
    'home_test.go': testOf('Home', '"POST", "/ping"'),
  });
  const testsOf = async (target: string) => (await project.tests([target])).tests;
  expect(await testsOf('handlers.go#list')).toEqual(['list_test.go']);
  expect(await testsOf('main.go#POST /ping')).toEqual(['home_test.go']);
  expect(await testsOf('handlers.go#auth')).toContain('list_test.go');
});

test('a table and a helper set up each of their routes', async () => {
  const code = `var routes = []route{{path: "GET /a", handler: list}, {path: "POST /b", handler: create}}
func add(mux *http.ServeMux, pattern string, h http.HandlerFunc) { mux.Handle(pattern, auth(h)) }
func main() {
	mux := http.NewServeMux()
	for _, one := range routes { mux.HandleFunc(one.path, one.handler) }
	add(mux, "DELETE /c", remove)
	http.HandleFunc("/d", show)
}`;
  expect(await routesOf(await appOf('fmt', code))).toEqual([
    'GET /a list',
    'POST /b create',
    'DELETE /c remove',
    'ANY /d show',
  ]);
});

test.each([
  [
    'github.com/go-chi/chi/v5',
    `func one() http.Handler { r := chi.NewRouter(); r.Get("/", show); r.Method("DELETE", "/", http.HandlerFunc(remove)); return r }
func users(r chi.Router) { r.Get("/", list); r.Group(func(r chi.Router) { r.With(auth).Post("/", create) }); r.Mount("/{id}", one()) }
func main() { r := chi.NewRouter(); r.Route("/api", func(r chi.Router) { r.Route("/users", users) }) }`,
  ],
  [
    'github.com/gin-gonic/gin',
    `type server struct{ users *gin.RouterGroup }
func (s *server) add() { s.users.GET("/:id", show).DELETE("/:id", remove) }
func users(g *gin.RouterGroup) { g.GET("", list); g.Handle("POST", "", auth, create); s := &server{users: g}; s.add() }
func main() { r := gin.Default(); api := r.Group("/api"); users(api.Group("/users")) }`,
  ],
  [
    'github.com/labstack/echo/v4',
    `func main() { e := echo.New(); g := e.Group("/api").Group("/users")
g.GET("", list); g.POST("", create, auth); g.Add(http.MethodGet, "/:id", show); g.DELETE("/:id", remove) }`,
  ],
  [
    'github.com/gorilla/mux',
    `func main() { r := mux.NewRouter().StrictSlash(true); s := r.PathPrefix("/api").Subrouter()
s.HandleFunc("/users", list).Methods("GET"); s.Methods(http.MethodPost).Path("/users").Handler(auth(http.HandlerFunc(create)))
u := s.PathPrefix("/users").Subrouter(); u.HandleFunc("/{id:[0-9]+}", show).Name("user").Methods("GET"); u.HandleFunc("/{id}", remove).Methods("DELETE") }`,
  ],
])('%s gives whole paths, and middleware reaches the routes behind it', async (library, code) => {
  const client = `package client
import "net/http"
func Create() { http.Post("/api/users", "", nil) }`;
  const project = await appOf(library, code, { 'client/client.go': client });
  expect(await routesOf(project)).toEqual([
    'GET /api/users list',
    'POST /api/users create < client/client.go Create',
    'DELETE /api/users/{id} remove',
    'GET /api/users/{id} show',
  ]);
  expect((await project.blast('handlers.go#auth')).dependents.map(({ path }) => path)).toContain('client/client.go');
});

test('middleware that a helper adds, and a route that catches the rest, are reached by their tests', async () => {
  const code = `func guard(r chi.Router) { r.Use(auth) }
func root() http.Handler { r := chi.NewRouter(); guard(r); r.Get("/users/me", list); r.Get("/users/*", show); return r }`;
  const project = await appOf('github.com/go-chi/chi/v5', code, {
    'show_test.go': testOf('Show', '"GET", "/users/1"'),
  });
  for (const target of ['auth', 'show']) expect((await project.tests([target])).tests).toEqual(['show_test.go']);
});

const INLINE = `package main
import "net/http"
func limit() int { return 1 }
func routes(mux *http.ServeMux) {
	most := limit()
	mux.HandleFunc("GET /users/{id}", func(w http.ResponseWriter, r *http.Request) { println("one") })
	mux.HandleFunc("GET /users", func(w http.ResponseWriter, r *http.Request) { println(most) })
}`;

test('an edit to an inline handler changes it alone', async () => {
  const root = makeRepo({ 'go.mod': 'module example.com/app', 'main.go': INLINE });
  writeFiles(root, { 'main.go': INLINE.replace('"one"', '"two"') });
  const { changed, routes } = await (await openAt(root)).diff();
  expect(changed.flatMap(({ symbols }) => symbols)).toEqual(['GET /users/{id}']);
  expect(routes.map(({ path }) => path)).toEqual(['/users/{id}']);
});

test('an inline handler depends on the code whose variables it uses', async () => {
  const project = await projectOf({ 'go.mod': 'module example.com/app', 'main.go': INLINE });
  expect((await project.blast('limit')).routes.map(({ path }) => path)).toEqual(['/users']);
  expect((await project.blast('main.go#GET /users/{id}')).routes.map(({ path }) => path)).toEqual(['/users/{id}']);
});

test('a test with a client of another library reaches the route that it names', async () => {
  const client = `package main
import ("testing"; "github.com/gavv/httpexpect/v2")
func TestShow(t *testing.T) { httpexpect.Default(t, "").GET("/api/users/1").Expect() }`;
  const project = await appOf('fmt', MUX, { 'show_test.go': client });
  expect((await project.tests(['show'])).tests).toEqual(['show_test.go']);
  expect((await project.tests(['list'])).tests).toEqual([]);
});

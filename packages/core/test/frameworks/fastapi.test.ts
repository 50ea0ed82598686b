import { expect, test } from 'vitest';
import { routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const APP = {
  'pyproject.toml': '[project]\ndependencies = ["fastapi"]',
  'shop/__init__.py': '',
  'shop/auth.py': `from fastapi import APIRouter, Depends
def user(): pass
def admin(): pass
def session(): pass
class Guarded(APIRouter):
    def __init__(self, **options):
        super().__init__(dependencies=[Depends(user)], **options)
`,
  'shop/items.py': `from fastapi import Depends
from .auth import Guarded, session
router = Guarded(prefix="/items")
@router.get("/")
def index(): pass
@router.api_route("/{id}", methods=["PUT", "PATCH"])
def save(id, db=Depends(session)): pass
`,
  'shop/status.py': 'def check(): pass\n',
  'shop/main.py': `from fastapi import Depends, FastAPI
from . import auth, items
from .status import check
def create_app():
    app = FastAPI()
    api = FastAPI()
    for router in (items.router,):
        api.include_router(router, prefix="/v1", dependencies=[Depends(auth.admin)])
    @app.get("/health")
    def health():
        return check()
    app.mount("/api", api)
    return app
`,
};
const TESTS = {
  'tests/conftest.py': `import pytest
from fastapi.testclient import TestClient
from shop.main import create_app
@pytest.fixture
def web():
    with TestClient(create_app(), base_url="https://example.com/api") as made:
        yield made
@pytest.fixture
def root():
    return TestClient(create_app())
`,
  'tests/test_index.py': 'def test_it(web):\n    web.get("/v1/items/")\n',
  'tests/test_save.py': 'def test_it(web):\n    web.put(f"v1/items/{1}")\n',
  'tests/test_health.py': 'def test_it(root):\n    root.get("/health")\n',
};

test('paths go through subclasses of routers, inclusions and mounts, and fixtures give clients', async () => {
  expect(await routesOf(await projectOf({ ...APP, ...TESTS }))).toEqual([
    'GET /api/v1/items/ index < tests/test_index.py test_it',
    'PATCH /api/v1/items/{id} save',
    'PUT /api/v1/items/{id} save < tests/test_save.py test_it',
    'GET /health create_app.health < tests/test_health.py test_it',
  ]);
});

test.each([
  ['session', ['tests/test_save.py']],
  ['check', ['tests/test_health.py']],
  ['index', ['tests/test_index.py']],
])('%s selects the tests that request it', async (target, tests) => {
  expect(await (await projectOf({ ...APP, ...TESTS })).tests([target])).toMatchObject({ tests, complete: true });
});

test.each(['user', 'admin'])("a router's dependency %s reaches the routes behind it", async (target) => {
  const { routes } = await (await projectOf(APP)).blast(target);
  expect(routes.map(({ path }) => path)).toEqual(expect.arrayContaining(['/api/v1/items/', '/api/v1/items/{id}']));
});

test('a test whose URL cannot be read reaches every route, also through a fixture', async () => {
  const project = await projectOf({
    ...APP,
    ...TESTS,
    'tests/conftest.py': `${TESTS['tests/conftest.py']}@pytest.fixture\ndef visit(web):\n    return lambda url: web.get(url)\n`,
    'tests/test_any.py': 'def test_it(web, url):\n    web.get(url)\n',
    'tests/test_visit.py': 'def test_it(visit):\n    visit("/v1/items/")\n',
  });
  expect((await project.tests(['index'])).tests).toEqual(
    expect.arrayContaining(['tests/test_any.py', 'tests/test_visit.py']),
  );
});

test('a nested handler whose router is not known is still used by its factory', async () => {
  const project = await projectOf({
    'app.py':
      'import other\ndef work(): pass\ndef make():\n    app = other.App()\n    @app.get("/")\n    def home():\n        work()\n',
    'test_app.py': 'from app import make\ndef test_it():\n    make()\n',
  });
  expect(await project.tests(['work'])).toMatchObject({ tests: ['test_app.py'], complete: false });
});

test("Starlette's lists of routes, and requests and httpx as their clients", async () => {
  const project = await projectOf({
    'app.py': `from starlette.applications import Starlette
from starlette.endpoints import HTTPEndpoint
from starlette.routing import Mount, Route
def home(request): pass
class User(HTTPEndpoint):
    def get(self, request): pass
    def delete(self, request): pass
routes = [Route("/", home), Mount("/users", routes=[Route("/{id:int}", endpoint=User)])]
app = Starlette(routes=routes)
`,
    'sdk.py': `import httpx
import requests
class Api:
    def __init__(self):
        self.http = httpx.Client(base_url="http://localhost/users")
    def send(self, method, path):
        return self.http.request(method, path)
    def drop(self, id):
        return self.send("DELETE", f"/{id}")
def show(id):
    requests.get("http://localhost:8000/users/%s" % id)
def elsewhere():
    httpx.Client(base_url="https://example.com").get("/users/1")
    {}.get("/users/1")
`,
  });
  expect(await routesOf(project)).toEqual([
    'GET / home',
    'DELETE /users/{id} User.delete < sdk.py Api.drop',
    'GET /users/{id} User.get < sdk.py show',
  ]);
});

test("a model's empty default is not taken for part of a URL", async () => {
  const save = 'class Item:\n    id: str = ""\ndef test_it(web, item: Item):\n    web.put(f"/v1/items/{item.id}")\n';
  const project = await projectOf({ ...APP, ...TESTS, 'tests/test_save.py': save });
  expect(await routesOf(project)).toContain('PUT /api/v1/items/{id} save < tests/test_save.py test_it');
});

test('a test whose URL fits no route may reach any', async () => {
  const project = await projectOf({
    ...APP,
    ...TESTS,
    'tests/test_odd.py': 'def test_it(web):\n    web.get("/odd")\n',
  });
  expect((await project.tests(['save'])).tests).toEqual(['tests/test_odd.py', 'tests/test_save.py']);
});

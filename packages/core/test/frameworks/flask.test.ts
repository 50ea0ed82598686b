import { expect, test } from 'vitest';
import { routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const APP = {
  'requirements.txt': 'flask',
  'site_/__init__.py': `from flask import Flask
from .views import Note, about
def create_app():
    app = Flask(__name__)
    from . import auth
    app.register_blueprint(auth.bp)
    app.get("/about")(about)
    app.add_url_rule("/notes/<int:id>", view_func=Note.as_view("note"))
    return app
`,
  'site_/views.py': `from flask.views import MethodView
def about(): pass
class Note(MethodView):
    def get(self, id): pass
    def delete(self, id): pass
`,
  'site_/auth.py': `from flask import Blueprint, redirect, url_for
bp = Blueprint("auth", __name__, url_prefix="/auth")
@bp.before_request
def load_user(): pass
@bp.route("/login", methods=("GET", "POST"))
def login(): pass
@bp.get("/logout")
def logout():
    return redirect(url_for(".login"))
`,
  'tests/conftest.py': `import pytest
from site_ import create_app
@pytest.fixture
def app():
    return create_app()
@pytest.fixture
def browser(app):
    return app.test_client()
`,
  'tests/test_logout.py': 'def test_it(browser):\n    browser.get("/auth/logout", follow_redirects=True)\n',
  'tests/test_note.py':
    'from flask import url_for\ndef test_it(browser):\n    browser.open(url_for("note", id=1), method="DELETE")\n',
};

test('blueprints, rules and views have their paths and clients', async () => {
  const routes = await routesOf(await projectOf(APP));
  expect(routes.map((route) => route.replace(/ < site_[^<]*?(?= <|$)/g, ''))).toEqual([
    'GET /about about',
    'GET /auth/login login',
    'POST /auth/login login',
    'GET /auth/logout logout < tests/test_logout.py test_it',
    'DELETE /notes/{id} Note.delete < tests/test_note.py test_it',
    'GET /notes/{id} Note.get',
  ]);
});

test.each(['login', 'load_user'])('%s runs for the test that is led to it', async (target) => {
  expect((await (await projectOf(APP)).tests([target])).tests).toEqual(['tests/test_logout.py']);
});

test("a registration's prefix takes the place of the blueprint's own", async () => {
  const factory = APP['site_/__init__.py'].replace('auth.bp', 'auth.bp, url_prefix="/account"');
  const { routes } = await (await projectOf({ ...APP, 'site_/__init__.py': factory })).routes('logout');
  expect(routes.map(({ path }) => path)).toEqual(['/account/logout']);
});

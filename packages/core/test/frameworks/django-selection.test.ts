import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const testOf = (code: string, base = 'TestCase'): string => `from django.test import TestCase
from django.urls import reverse
class T(${base}):
    def test(self):
        ${code}
`;

const urlsOf = (more = '', imports = ''): string => `from django.urls import path
from .views import home, login, other, start
${imports}
urlpatterns = [
    path('home/', home, name='home'),
    path('login/', login, name='login'),
    path('other/', other, name='other'),
    path('start/', start, name='start'),
    ${more}
]`;

const viewsOf = (start: string, more = ''): string => `from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from accounts import sign_in
def home(request): pass
def login(request): pass
def other(request): pass
def go(request, url): return HttpResponseRedirect(url + '?done')
${more}
def start(request):
    ${start}
`;

const SITE = {
  'requirements.txt': 'django\nhuey',
  'shop/__init__.py': '',
  'shop/settings.py': "ROOT_URLCONF = 'shop.urls'",
  'shop/urls.py': urlsOf(),
  'shop/views.py': viewsOf('pass'),
  'tests/__init__.py': '',
  'tests/test_plain.py': testOf("self.client.get('/start/')"),
};

async function selected(target: string, more: Record<string, string>): Promise<string> {
  const { tests } = await (await projectOf({ ...SITE, ...more })).tests([target]);
  return tests.map((path) => /test_(\w+)/.exec(path)?.[1]).join(' ');
}

/** The views besides `start` that are run by a test with this code. */
async function viewsRunBy(code: string, more: Record<string, string>): Promise<string> {
  const project = await projectOf({ ...SITE, 'tests/test_it.py': testOf(code), ...more });
  const run: string[] = [];
  for (const view of ['home', 'login', 'other']) {
    const { tests } = await project.tests([`shop/views.py#${view}`]);
    expect(tests).not.toContain('tests/test_plain.py');
    if (tests.includes('tests/test_it.py')) run.push(view);
  }
  return run.join(' ');
}

describe('a test that follows redirects', () => {
  const FOLLOWS = "self.client.get('/start/', follow=True)";
  const ALL = 'home login other';

  test.each([
    ["return HttpResponse(reverse('home'))", ''],
    ["return redirect('home')", 'home'],
    ["return HttpResponseRedirect('/home/?page=2')", 'home'],
    ["return go(request, reverse('home'))", 'home'],
    ["return redirect(request.path + '?done')", ''],
    ["return redirect(request.GET['next'])", ALL],
    ["return redirect(request.GET.get('next') or reverse('home'))", ALL],
    ["return go(request, request.GET.get('next', reverse('home')))", ALL],
    ["return redirect('../home/')", ALL],
    ["return HttpResponse(status=302, headers={'Location': '/home/'})", ALL],
    ['return sign_in(request)', ALL],
  ])('from `%s` comes to: %s', async (start, expected) => {
    expect(await viewsRunBy(FOLLOWS, { 'shop/views.py': viewsOf(start) })).toBe(expected);
  });

  test('goes on from one redirect to the next', async () => {
    const views = viewsOf("return redirect('home')").replace(
      'home(request): pass',
      "home(r): return redirect('other')",
    );
    expect(await viewsRunBy(FOLLOWS, { 'shop/views.py': views })).toBe('home other');
  });

  test.each([
    ["LOGIN_URL = 'login'", 'login'],
    ["LOGIN_URL = '/login/'", 'login'],
    ['LOGIN_URL = read_config()', ALL],
  ])('with %s comes to: %s', async (setting, expected) => {
    const settings = `${SITE['shop/settings.py']}\n${setting}`;
    expect(await viewsRunBy(FOLLOWS, { 'shop/settings.py': settings })).toBe(expected);
  });

  test('comes to the login page that a decorator names', async () => {
    const views = viewsOf('pass', "@login_required(login_url='/login/')");
    expect(await viewsRunBy(FOLLOWS, { 'shop/views.py': views })).toBe('login');
  });

  test('may come anywhere from a view of Django’s, or one that takes its target from the path', async () => {
    const more = {
      'shop/views.py': viewsOf('pass', 'def jump(request, url): return go(request, url)'),
      'shop/urls.py': urlsOf(
        "path('out/', LogoutView.as_view()), path('jump/<url>', jump)",
        'from django.contrib.auth.views import LogoutView\nfrom .views import jump',
      ),
    };
    expect(await viewsRunBy("self.client.post('/out/', follow=True)", more)).toBe(ALL);
    expect(await viewsRunBy("self.client.get('/jump/x', follow=True)", more)).toBe(ALL);
    expect(await viewsRunBy(`${FOLLOWS}\n        self.client.post('/out/')`, more)).toBe('');
  });

  test('may say so through a helper', async () => {
    const code = `self.fetch('/start/', follow=True)
    def fetch(self, url, **options): self.client.get(url, **options)`;
    expect(await viewsRunBy(code, { 'shop/views.py': viewsOf("return redirect('home')") })).toBe('home');
  });
});

describe('a helper of a shared test case', () => {
  const BASE = `from django.test import TestCase
class Base(TestCase):
    def fetch(self, url): return self.client.get(url)`;

  test('requests what its callers say', async () => {
    const it = `from .base import Base\n${testOf("self.fetch(reverse('home'))", 'Base')}`;
    expect(await viewsRunBy('', { 'tests/base.py': BASE, 'tests/test_it.py': it })).toBe('home');
  });

  test('also where the caller is a mixin', async () => {
    const it = `from .base import Base\n${testOf("self.fetch(reverse('home'))", 'object')}class Real(T, Base): pass`;
    expect(await viewsRunBy('', { 'tests/base.py': BASE, 'tests/test_it.py': it })).toBe('home');
  });
});

test('a URLconf that is imported by its name runs no view', async () => {
  const more = {
    'shop/urls.py': `${urlsOf()}\ndef count(): pass`,
    'tests/test_it.py': `import importlib\n${testOf("importlib.import_module('shop.urls').count()")}`,
  };
  expect(await selected('shop/views.py#home', more)).toBe('');
  expect(await selected('shop/urls.py#count', more)).toBe('it');
  expect(await selected('shop/urls.py#urlpatterns', more)).toBe('it plain');
});

test('of a feed, loading the patterns runs only the constructor', async () => {
  const more = {
    'shop/feeds.py': `from django.contrib.syndication.views import Feed
class Base(Feed):
    def __init__(self): pass
    def rows(self): pass
class News(Base):
    def rows(self): return super().rows()
    def items(self): return self.rows()`,
    'shop/urls.py': urlsOf("path('news/', News())", 'from .feeds import News'),
    'tests/test_news.py': testOf("self.client.get('/news/')"),
  };
  expect(await selected('shop/feeds.py#Base.rows', more)).toBe('news');
  expect(await selected('shop/feeds.py#Base.__init__', more)).toBe('news plain');
});

test('the admin’s models and added pages run only for its requests', async () => {
  const more = {
    'shop/models.py': 'from django.db import models\nclass Order(models.Model):\n    def save(self): pass',
    'shop/admin.py': `from django.contrib import admin
from django.urls import path
from .models import Order
def report(request): pass
class Site(admin.AdminSite):
    def get_urls(self): return [path('report/', self.admin_view(report))] + super().get_urls()
class Orders(admin.ModelAdmin): pass
site = Site()
site.register(Order, Orders)`,
    'shop/urls.py': urlsOf("path('admin/', site.urls)", 'from .admin import site'),
    'tests/test_admin.py': testOf("self.client.get('/admin/report/')"),
  };
  expect(await selected('shop/models.py#Order.save', more)).toBe('admin');
  expect(await selected('shop/admin.py#report', more)).toBe('admin');
});

test('a page of the admin asks the classes of every app, not only those beside the test', async () => {
  const adminOf = (name: string): string => `from django.contrib import admin
@admin.register(Model)
class ${name}(admin.ModelAdmin):
    def has_add_permission(self, request): pass`;
  const more = {
    'shop/urls.py': urlsOf("path('admin/', admin.site.urls)", 'from django.contrib import admin'),
    'logs/admin.py': adminOf('Records'),
    'blog/admin.py': adminOf('Posts'),
    'blog/test_admin.py': testOf("self.client.get('/admin/blog/post/')"),
  };
  expect(await selected('logs/admin.py#Records.has_add_permission', more)).toBe('admin');
});

test('render_to_string renders under the name render too', async () => {
  const more = {
    'shop/mail.py': `from django.template.loader import render_to_string as render
def greet(): return render('hello.html', {})`,
    'shop/templates/hello.html': '{{ name }}',
    'tests/test_mail.py': `from shop.mail import greet\n${testOf('greet()')}`,
  };
  expect(await selected('shop/templates/hello.html', more)).toBe('mail');
});

test('a view of Django’s that is taken from its module renders its own template', async () => {
  const project = await projectOf({
    ...SITE,
    'shop/urls.py': urlsOf("path('done/', auth.LogoutView.as_view())", 'from django.contrib.auth import views as auth'),
    'shop/templates/registration/logged_out.html': '{{ title }}',
    'tests/test_done.py': testOf("self.client.post('/done/')"),
  });
  const { tests, complete } = await project.tests(['shop/templates/registration/logged_out.html']);
  expect(tests).toContain('tests/test_done.py');
  expect(complete).toBe(true);
});

describe('loading a file does not run', () => {
  const LOADS = { 'shop/urls.py': urlsOf('', 'from . import extra') };

  test('a periodic task', async () => {
    const more = {
      ...LOADS,
      'shop/extra.py': 'from huey.contrib.djhuey import HUEY\n@HUEY.periodic_task(None)\ndef sweep(): pass',
      'tests/test_call.py': `from shop.extra import sweep\n${testOf('sweep()')}`,
      'tests/test_worker.py': `from huey.contrib.djhuey import HUEY\n${testOf('HUEY.read_periodic(None)')}`,
    };
    expect(await selected('shop/extra.py#sweep', more)).toBe('call worker');
  });

  test('what a class of the standard library calls on its subclass', async () => {
    const more = {
      ...LOADS,
      'shop/extra.py': `from html.parser import HTMLParser
class Links(HTMLParser):
    def handle_data(self, data): pass
    def forward(self, name): getattr(self, name)()
def parse(text): Links().feed(text)`,
      'tests/test_parse.py': `from shop.extra import parse\n${testOf("parse('')")}`,
    };
    expect(await selected('shop/extra.py#Links.handle_data', more)).toBe('parse');
  });
});

test('names in migrations and in other strings do not run a model or a form', async () => {
  const more = {
    'shop/forms.py': `from django import forms
def check(value): pass
class Merge(forms.Form):
    target_tag = forms.CharField(validators=[check])
    def clean(self): return self.cleaned_data['target_tag']`,
    'shop/models.py': 'from django.db import models\nclass ApiKey(models.Model):\n    def save(self): pass',
    'shop/migrations/0001_initial.py': `from django.db import migrations
class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            name='ApiKey',
        ),
        migrations.AddField(
            model_name='order',
            field=models.ForeignKey(
                to='shop.ApiKey',
            ),
        ),
    ]`,
    'tests/test_form.py': `from shop.forms import Merge\n${testOf('Merge()')}`,
    'tests/test_key.py': `from shop.models import ApiKey\n${testOf('ApiKey().save()')}`,
  };
  expect(await selected('shop/forms.py#check', more)).toBe('form');
  expect(await selected('shop/models.py#ApiKey.save', more)).toBe('key');
});

test('a test that takes only errors from subprocess starts no program', async () => {
  const more = {
    'tests/test_mock.py': "import subprocess\ndef test_it(): raise subprocess.TimeoutExpired('x', 1)",
    'tests/test_run.py':
      "import subprocess\ndef test_it(): subprocess.run(['x'], check=subprocess.TimeoutExpired('x', 1))",
  };
  expect(await selected('shop/views.py#home', more)).toBe('run');
});

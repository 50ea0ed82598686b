import { describe, expect, test } from 'vitest';
import { dependentsOf, routesOf } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const testOf = (code: string): string => `from django.core.management import call_command
from django.template import Template
from django.test import TestCase
from django.urls import reverse
class T(TestCase):
    def test(self):
        ${code}
`;

const SITE = {
  'pyproject.toml': '[project]\nname = "shop"\ndependencies = ["django"]',
  'config/__init__.py': '',
  'config/settings.py': `ROOT_URLCONF = 'config.urls'
MIDDLEWARE = [
    'shop.middleware.Timing',
]`,
  'config/urls.py': `from django.contrib import admin
from django.urls import include, path
from shop.api import router
urlpatterns = [path('shop/', include('shop.urls'))]
urlpatterns += [path('api/', include((router.urls, 'api')))]
urlpatterns.append(path('admin/', admin.site.urls))`,
  'shop/__init__.py': '',
  'shop/middleware.py': 'class Timing:\n    def __call__(self, request): pass',
  'shop/urls.py': String.raw`from django.urls import path, re_path
from . import views
app_name = 'shop'
urlpatterns = [
    path('', views.index, name='index'),
    path('cart/<int:pk>/', views.Cart.as_view(), name='cart'),
    re_path(r'^year/(?P<year>(19|20)\d{2})\.csv$', views.year),
]`,
  'shop/views.py': `from django.contrib.auth.decorators import login_required
from django.shortcuts import render
from django.views import View
from django.views.decorators.http import require_POST
from .models import Order
def page(request, name): return render(request, name, {'order': Order()})
@login_required
def index(request): return page(request, 'shop/index.html')
@require_POST
def year(request, year): pass
class Cart(View):
    def get(self, request, pk): return page(request, 'shop/cart.html')
    def post(self, request, pk): pass`,
  'shop/models.py': `from django.db import models
class Order(models.Model):
    def total(self): pass
class Note(models.Model):
    def save(self): pass`,
  'shop/api.py': `from rest_framework import routers, viewsets
from rest_framework.decorators import action
from .models import Order
class Orders(viewsets.ReadOnlyModelViewSet):
    queryset = Order.objects.all()
    def get_queryset(self): pass
    @action(detail=True, methods=['post'])
    def mark_paid(self, request, pk): pass
router = routers.SimpleRouter()
router.register('orders', Orders)`,
  'shop/admin.py': `from django.contrib import admin
from .models import Order
@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    def get_queryset(self, request): pass`,
  'shop/signals.py': `from django.db.models.signals import post_save
from django.dispatch import Signal, receiver
from django.contrib.auth.models import User
from .models import Note
shipped = Signal()
@receiver(post_save, sender=Note)
def audit(sender, **kwargs): pass
@receiver(post_save, sender=User)
def welcome(sender, **kwargs): pass
def notify(sender, **kwargs): pass
shipped.connect(notify)`,
  'shop/management/commands/sweep.py':
    'from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass',
  'shop/templatetags/money.py': `from django import template
register = template.Library()
@register.filter(name='euros')
def as_euros(value): pass
@register.inclusion_tag('shop/badge.html')
def badge(): pass`,
  'shop/templates/shop/base.html': '{% load money %}{% badge %}',
  'shop/templates/shop/badge.html': '<b></b>',
  'shop/templates/shop/index.html': `{% extends "shop/base.html" %}<a href="{% url 'shop:cart' 1 %}">`,
  'shop/templates/shop/cart.html': '{% load money %}{{ order.total|euros }}',
  'tests/test_index.py': testOf("self.client.get(reverse('shop:index') + '?page=2')"),
  'tests/test_cart.py': testOf("self.client.get('/shop/cart/1/')"),
  'tests/test_buy.py': testOf("self.client.post(reverse('shop:cart', args=[1]))"),
  'tests/test_pay.py': testOf("self.client.post(reverse('api:order-mark-paid', args=[1]))"),
  'tests/test_orders.py': testOf("self.client.get(reverse('api:order-list'))"),
  'tests/test_admin.py': testOf("self.client.get(reverse('admin:shop_order_changelist'))"),
  'tests/test_sweep.py': testOf("call_command('sweep')"),
  'tests/test_inline.py': testOf("Template('{% load money %}{{ 1|euros }}')"),
  'tests/test_note.py': `from shop.models import Note\n${testOf('Note.objects.create()')}`,
  'tests/test_ship.py': `from shop.signals import shipped\n${testOf('shipped.send(None)')}`,
};

const REQUESTERS = 'admin buy cart index orders pay';

async function selected(target: string, more: Record<string, string> = {}): Promise<string> {
  const { tests, complete } = await (await projectOf({ ...SITE, ...more })).tests([target]);
  return tests.map((path) => /test_(\w+)/.exec(path)?.[1]).join(' ') + (complete ? '' : ' (incomplete)');
}

test('paths are put together from includes, regular expressions and routers', async () => {
  const routes = (await routesOf(await projectOf(SITE))).map((route) => route.replace(/ <.*/, ''));
  expect(routes.filter((route) => !route.includes('/admin/'))).toEqual([
    'GET /api/orders/ Orders',
    'GET /api/orders/{pk}/ Orders',
    'POST /api/orders/{pk}/mark_paid/ Orders.mark_paid',
    'ANY /shop/ index',
    'GET /shop/cart/{pk}/ Cart.get',
    'POST /shop/cart/{pk}/ Cart.post',
    'POST /shop/year/{year}.csv year',
  ]);
});

test.each([
  ['shop/views.py#index', 'index'],
  ['shop/views.py#Cart.get', 'cart'],
  ['shop/views.py#Cart.post', 'buy'],
  ['shop/api.py#Orders.mark_paid', 'pay'],
  ['shop/api.py#Orders.get_queryset', 'orders pay'],
  ['shop/admin.py#OrderAdmin.get_queryset', 'admin'],
  ['shop/middleware.py#Timing.__call__', REQUESTERS],
  ['shop/urls.py', REQUESTERS],
  ['shop/models.py#Note.save', 'note'],
  ['shop/signals.py#audit', 'note'],
  ['shop/signals.py#notify', 'ship'],
  ['shop/management/commands/sweep.py#Command.handle', 'sweep'],
  ['shop/templatetags/money.py#as_euros', 'cart inline'],
  ['shop/templatetags/money.py#badge', 'index'],
  ['shop/templates/shop/cart.html', 'cart'],
  ['shop/templates/shop/base.html', 'index'],
])('%s is run by the tests: %s', async (target, expected) => {
  expect(await selected(target)).toBe(expected);
});

test('a template uses the members that it names', async () => {
  expect(await dependentsOf(await projectOf(SITE), 'Order.total')).toContain('shop/templates/shop/cart.html');
});

test('a generic view renders the template that is named after its model', async () => {
  const more = {
    'shop/lists.py':
      'from django.views.generic import ListView\nfrom .models import Order\nclass All(ListView):\n    model = Order',
    'shop/templates/shop/order_list.html': '{{ object_list }}',
    'tests/test_other.py': `from shop.lists import All\n${testOf('All.as_view()(request)')}`,
  };
  expect(await selected('shop/templates/shop/order_list.html', more)).toBe('other');
});

describe('where the way is not known', () => {
  test('a receiver for a model that is not the project’s stays open', async () => {
    expect(await selected('shop/signals.py#welcome')).toContain('(incomplete)');
  });

  test.each(["self.assertRedirects(response, reverse('shop:index'))", 'self.client.get(response.url)'])(
    '%s reaches the page that it may lead to',
    async (code) => {
      expect(await selected('shop/views.py#index', { 'tests/test_other.py': testOf(code) })).toBe('index other');
    },
  );

  test('a view that a test calls itself', async () => {
    const direct = `from shop.views import Cart\n${testOf('Cart.as_view()(request)')}`;
    expect(await selected('shop/views.py#Cart.post', { 'tests/test_other.py': direct })).toBe('buy other');
  });

  test('a template that nothing renders may be another package’s', async () => {
    const more = { 'shop/templates/account/login.html': '{% extends "shop/base.html" %}' };
    expect(await selected('shop/templates/shop/base.html', more)).toMatch(/sweep.*\(incomplete\)/);
  });
});

test('Flask renders Jinja templates', async () => {
  const project = await projectOf({
    'pages.py': `from flask import render_template
def home(): return render_template('home.html')
def about(): return render_template('about.html')`,
    'templates/home.html': "{% from 'macros.html' import field %}",
    'templates/about.html': '{{ name }}',
    'templates/macros.html': '{% macro field() %}{% endmacro %}',
    'test_home.py': 'from pages import home\ndef test_home(): home()',
    'test_about.py': 'from pages import about\ndef test_about(): about()',
  });
  expect((await project.tests(['templates/macros.html'])).tests).toEqual(['test_home.py']);
});

test('what is added to a reversed URL leads to the route below it', async () => {
  const project = await projectOf({
    'requirements.txt': 'django',
    'urls.py': `from django.urls import path
def pets(request): pass
def pet(request, pk): pass
urlpatterns = [path("pets/", pets, name="pets"), path("pets/<int:pk>/", pet)]`,
    'test_pet.py': `from django.test import TestCase
from django.urls import reverse
class Pets(TestCase):
    def test_one(self): self.client.get(reverse("pets") + "1/")
    def test_all(self): self.client.get(reverse("pets") + "?page=2")`,
  });
  expect(await routesOf(project)).toContain('ANY /pets/{pk}/ pet < test_pet.py Pets.test_one');
});

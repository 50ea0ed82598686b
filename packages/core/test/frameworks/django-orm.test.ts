import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const SHOP = {
  'settings.py': `ROOT_URLCONF = 'urls'
INSTALLED_APPS = ['django.contrib.auth', 'django.contrib.sessions', 'rest_framework.authtoken', 'shop']`,
  'shop/__init__.py': '',
  'shop/models.py': `from django.conf import settings
from django.db import models
class Dated(models.Model):
    created = models.DateTimeField()
    class Meta:
        abstract = True
class Tag(models.Model):
    label = models.CharField(db_column='caption')
class Open(models.QuerySet):
    def close(self): self.update(note='')
class Order(Dated):
    total = models.IntegerField()
    note = models.TextField()
    buyer = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT)
    tags = models.ManyToManyField(Tag)
    pending = Open.as_manager()
    class Meta(Dated.Meta):
        indexes = [models.Index(fields=['-total'])]
class Line(models.Model):
    order = models.ForeignKey('Order', models.CASCADE, related_name='lines')
    tag = models.ForeignKey(Tag, on_delete=models.SET_NULL)
    class Meta:
        db_table = 'lines'
class Gift(Order):
    wish = models.TextField()
class Recent(Order):
    class Meta:
        proxy = True
class Profile(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
`,
};

const IMPORTS = `from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model, login
from django.db import migrations, models
from django.db.models import F, Q
from django.shortcuts import get_object_or_404
from rest_framework import generics, serializers
from shop.models import Gift, Line, Order, Recent, Tag
`;

/** The tables and columns that some code reads and writes, with `?` after what is only possible. */
async function accessesOf(code: string, path = 'shop/use.py', files = {}) {
  const project = await projectOf({ ...SHOP, ...files, [path]: IMPORTS + code });
  const { tables, complete } = await project.tables();
  const nodes = tables.flatMap((table) => [
    table,
    ...(table.columns ?? []).map((column) => ({ ...column, name: `${table.name}.${column.name}` })),
  ]);
  const named = (side: 'readers' | 'writers') =>
    nodes.flatMap((node) => {
      const sites = node[side].filter((site) => site.path === path);
      return sites.length === 0 ? [] : [node.name + (sites.every(({ possible }) => possible) ? '?' : '')];
    });
  return { reads: named('readers').sort(), writes: named('writers').sort(), complete, tables };
}

const body = (code: string): string => `def run(request, thing, order: Order):\n    ${code}`;

test('models give tables and columns', async () => {
  const { tables } = await accessesOf('');
  const columns = Object.fromEntries(tables.map(({ name, columns = [] }) => [name, columns.map((one) => one.name)]));
  expect(columns).toMatchObject({
    shop_order: ['buyer_id', 'created', 'id', 'note', 'total'],
    shop_order_tags: [],
    shop_tag: ['caption', 'id'],
    shop_gift: ['order_ptr_id', 'wish'],
    lines: ['id', 'order_id', 'tag_id'],
  });
  expect(Object.keys(columns).filter((name) => /dated|recent/.test(name))).toEqual([]);
});

describe('a query names its columns', () => {
  test.each([
    ["Order.objects.filter(total__gte=1).order_by('-created')", ['shop_order.created', 'shop_order.total']],
    ["Line.objects.values('order__tags__label')", ['lines.order_id', 'shop_tag.caption']],
    ["Recent.objects.filter(Q(note='') | Q(pk=F('total')))", ['shop_order.id', 'shop_order.note', 'shop_order.total']],
    ["get_object_or_404(Gift, note='')", ['shop_order.note']],
    ["get_user_model().objects.filter(email='', order__total=1)", ['auth_user.email', 'shop_order.total']],
    ['order.lines.filter(tag__in=[])', ['lines.tag_id']],
    ['Order.pending.filter(buyer_id=1)', ['shop_order.buyer_id']],
  ])('%s', async (code, columns) => {
    const { reads, writes } = await accessesOf(body(code));
    expect(reads.filter((name) => name.includes('.'))).toEqual(columns);
    expect(writes).toEqual([]);
  });
});

test('a lookup on an untyped queryset may mean a model of its file that has the field', async () => {
  const { reads } = await accessesOf(`def tags(): return Tag.objects.all()
def orders(): return Order.objects.all()
def large(thing): return thing.load().filter(total__gt=9)`);
  expect(reads).toEqual(['shop_order', 'shop_order.total?', 'shop_tag']);
});

describe('writes', () => {
  test.each([
    ["order.save(update_fields=['note'])", ['shop_order', 'shop_order.note']],
    ['Order.objects.filter(pk=1).update(total=2)', ['shop_order', 'shop_order.total']],
    ['for line in Line.objects.all(): line.order.save()', ['shop_order']],
    ["Tag(label='').save()", ['shop_tag', 'shop_tag.caption']],
    ['order.delete()', ['lines', 'shop_gift', 'shop_order', 'shop_order_tags']],
    ['Tag.objects.all().delete()', ['lines', 'lines.tag_id', 'shop_order_tags', 'shop_tag']],
    ['order.tags.add(thing)', ['shop_order_tags']],
    ['Order.tags.through.objects.bulk_create([])', ['shop_order_tags']],
    ['request.user.profile.save()', ['shop_profile']],
    ['request.user.auth_token.delete()', ['authtoken_token']],
    ['login(request, thing)', ['auth_user', 'auth_user.last_login', 'django_session']],
    ['thing.order.save()', ['shop_order?']],
    ['old_tag = thing.load(); old_tag.save()', ['shop_tag?']],
    ["tags = set(); tags.add(1); order.note.save('a', thing); thing.tag.update(a=1)", []],
  ])('%s', async (code, writes) => {
    expect(await accessesOf(body(code))).toMatchObject({ writes, complete: true });
  });

  test('an update with computed names may write any column', async () => {
    const project = await projectOf({
      ...SHOP,
      'shop/any.py': IMPORTS + body('Line.objects.update(**thing)'),
      'shop/other.py': IMPORTS + body('Line.objects.update(order=1)'),
    });
    const paths = (await project.blast('column:lines.tag_id')).dependents.map(({ path }) => path);
    expect(paths).toContain('shop/any.py');
    expect(paths).not.toContain('shop/other.py');
  });

  test('a queryset of unknown model makes the answer incomplete', async () => {
    expect(await accessesOf('def purge(queryset): queryset.delete()')).toMatchObject({ complete: false });
  });

  test('a queryset of the project writes the models that have it', async () => {
    const { tables } = await accessesOf('');
    expect(tables.find(({ name }) => name === 'shop_order').writers).toMatchObject([{ symbol: 'Open.close' }]);
  });

  test('the user is the model that the settings name', async () => {
    const { writes, tables } = await accessesOf(body('request.user.groups.clear(); login(request, thing)'), undefined, {
      'settings.py': `${SHOP['settings.py']}\nAUTH_USER_MODEL = 'people.Person'`,
      'people/models.py': 'from django.contrib.auth.models import AbstractUser\nclass Person(AbstractUser): pass',
    });
    expect(writes).toEqual(['django_session', 'people_person', 'people_person.last_login', 'people_person_groups']);
    expect(tables.map(({ name }) => name)).not.toContain('auth_user');
  });
});

describe('classes that query for the project', () => {
  const FORM =
    "class Form(forms.ModelForm):\n    class Meta:\n        model = Order\n        fields = ['note', 'tags']\n";

  test('a form saves its fields, unless it is told not to', async () => {
    const { writes } = await accessesOf(FORM + body('Form(request.POST).save()'));
    expect(writes).toEqual(['shop_order', 'shop_order.note', 'shop_order_tags']);
    expect((await accessesOf(FORM + body('Form(request.POST).save(commit=False)'))).writes).toEqual([]);
  });

  test('a generic view writes what its serializer lists', async () => {
    const { writes } = await accessesOf(`class Shape(serializers.ModelSerializer):
    class Meta:
        model = Tag
        fields = ['id', 'label']
        read_only_fields = ['id']
class Make(generics.CreateAPIView):
    serializer_class = Shape`);
    expect(writes).toEqual(['shop_tag', 'shop_tag.caption']);
  });

  test('the admin reads its lists, and its actions get its rows', async () => {
    const { reads, writes } = await accessesOf(`@admin.register(Line)
class Lines(admin.ModelAdmin):
    search_fields = ['^order__note']
    def untag(self, request, queryset): queryset.update(tag=None)`);
    expect(reads).toContain('shop_order.note');
    expect(writes).toEqual(['lines', 'lines.tag_id']);
  });
});

describe('a migration', () => {
  const PATH = 'shop/migrations/0002_next.py';
  const USERS = {
    'shop/totals.py': 'from shop.models import Order\ndef large(): return Order.objects.filter(total=9).count()',
    'shop/notes.py': "from shop.models import Order\ndef blank(): return Order.objects.filter(note='').count()",
  };

  test.each([
    "RemoveField(model_name='order', name='total')",
    "RenameField('order', 'total', 'sum')",
    "AlterField(model_name='order', name='total', field=models.FloatField())",
  ])('with %s reaches the users of the column, and not of the table', async (operation) => {
    const migration = `from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [migrations.${operation}]`;
    const project = await projectOf({ ...SHOP, ...USERS, [PATH]: migration });
    const paths = (await project.blast(PATH)).dependents.map(({ path }) => path);
    expect(paths).toContain('shop/totals.py');
    expect(paths).not.toContain('shop/notes.py');
  });

  test('writes through the models of its time', async () => {
    const code = "def fill(apps, editor):\n    apps.get_model('shop', 'line').objects.update(tag=None)";
    expect((await accessesOf(code, PATH)).writes).toEqual(['lines', 'lines.tag_id']);
  });
});

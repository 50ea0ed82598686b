// The interface that a framework plugs into, tried with one that exists only here.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openProject } from '../../src/index.js';

const seen = vi.hoisted(() => ({ file: undefined }));

vi.mock('../../src/frameworks/list.js', async (original) => {
  const languages = ['TypeScript', 'Python', 'Go', 'Java', 'Rust'];
  const spy = {
    name: 'Spy',
    languages,
    read(file) {
      const plain = (written) => {
        const value = file.settle(written);
        if (value.kind === 'list') return value.parts.map(plain);
        if (value.kind === 'object') return keyed(value.entries);
        return value.kind === 'call' ? plain(value.keywords) : file.texts(value).join('|').replaceAll('\0', '…');
      };
      const keyed = (entries) => Object.fromEntries(entries.map(([key, value]) => [key, plain(value)]));
      const call = ({ from, name, args, value: { keywords } }) => [
        from,
        name,
        ...args.map(plain),
        ...(keywords.entries.length > 0 ? [plain(keywords)] : []),
      ];
      seen.file = { calls: file.calls.map(call), decorators: file.decorators.map(call) };
    },
  };
  const bus = {
    name: 'Bus',
    languages,
    imports: /^tiny-bus$/,
    dependencies: ['tiny-bus'],
    read(file) {
      for (const call of file.calls) {
        if (call.name === 'on') file.provide({ kind: 'event', name: call.args[0] }, call);
        if (call.name === 'publish') file.consume({ kind: 'event', name: call.args[0] }, call);
      }
    },
  };
  return { FRAMEWORKS: [...(await original()).FRAMEWORKS, spy, bus] };
});

describe('a plug-in sees calls and decorators with their arguments', () => {
  const sitesOf = async (path, ...lines) => {
    const project = await openProject({ root: makeFolder({ [path]: lines.join('\n') }) });
    onTestFinished(() => project.close());
    await project.index();
    return seen.file;
  };

  test('in TypeScript', async () => {
    const sites = await sitesOf(
      'a.ts',
      "const BASE = '/users';",
      "@Controller(BASE) export class Users { static table = 'users';",
      "  @Get(':id', { cache: true }) one(id) { return api.fetch(`/users/${id}/posts`, [1, 'b'], id); } }",
    );
    expect(sites).toEqual({
      calls: [['Users.one', 'fetch', '/users/…/posts', ['1', 'b'], '…']],
      decorators: [
        ['Users', 'Controller', '/users'],
        ['Users.one', 'Get', ':id', { cache: 'true' }],
      ],
    });
  });

  test('in Python', async () => {
    const sites = await sitesOf(
      'a.py',
      "BASE = '/users'",
      'class User:',
      "    table = 'users'",
      "@app.route(BASE, methods=['GET'])",
      'def one(id):',
      "    return api.fetch(f'/users/{id}/posts', {'cache': True}, limit=2)",
    );
    expect(sites).toEqual({
      calls: [['one', 'fetch', '/users/…/posts', { cache: 'true' }, { limit: '2' }]],
      decorators: [['one', 'route', '/users', { methods: ['GET'] }]],
    });
  });

  test('in Go', async () => {
    const sites = await sitesOf(
      'a.go',
      'package a',
      'const Base = "/users"',
      'func Routes() { mux.Handle(Base, []string{"GET"}, Options{Cache: true}, one) }',
    );
    expect(sites).toEqual({
      calls: [
        ['Routes', 'Handle', '/users', ['GET'], { Cache: 'true' }, '…'],
        ['Routes', 'Options', { Cache: 'true' }],
      ],
      decorators: [],
    });
  });

  test('in Java', async () => {
    const sites = await sitesOf(
      'Users.java',
      '@RequestMapping("/api") class Users { static final String BASE = "/users";',
      '  @GetMapping(value = {"/a", "/b"}) void one() { api.fetch(BASE, 2); } }',
    );
    expect(sites).toEqual({
      calls: [['Users.one', 'fetch', '/users', '2']],
      decorators: [
        ['Users', 'RequestMapping', '/api'],
        ['Users.one', 'GetMapping', { value: ['/a', '/b'] }],
      ],
    });
  });

  test('in Rust', async () => {
    const sites = await sitesOf(
      'src/lib.rs',
      'const BASE: &str = "/users";',
      '#[get("/one", rank = 2)]',
      'fn one() { app.route(BASE, [1, 2], true); }',
    );
    expect(sites).toEqual({
      calls: [['one', 'route', '/users', ['1', '2'], 'true']],
      decorators: [['one', 'get', '/one', { rank: '2' }]],
    });
  });
});

describe('what consumes a node depends on what provides it', () => {
  const FILES = {
    'package.json': '{}',
    'mail.ts': "import { bus } from 'tiny-bus';\nexport function listen() { bus.on('paid', () => 1); }",
    'pay.ts': "import { bus } from 'tiny-bus';\nconst PAID = 'paid';\nexport function pay() { bus.publish(PAID); }",
    'ship.ts': "import { bus } from 'tiny-bus';\nexport function ship() { bus.publish('shipped'); }",
    'refund.ts': "export function refund(bus) { bus.publish('paid'); }",
  };

  async function open() {
    const project = await openProject({ root: makeFolder(FILES) });
    onTestFinished(() => project.close());
    const dependents = async () => (await project.blast('mail.ts#listen')).dependents.map(({ path }) => path).sort();
    return { root: project.root, dependents };
  }

  test('and follows an edit at either end', async () => {
    const { root, dependents } = await open();
    expect(await dependents()).toEqual(['pay.ts']);
    writeFiles(root, { 'mail.ts': FILES['mail.ts'].replace('paid', 'shipped') });
    expect(await dependents()).toEqual(['ship.ts']);
    writeFiles(root, { 'pay.ts': FILES['pay.ts'].replace("'paid'", "'shipped'") });
    expect(await dependents()).toEqual(['pay.ts', 'ship.ts']);
  });

  test("in a file without the import too, while a manifest lists the framework's package", async () => {
    const { root, dependents } = await open();
    expect(await dependents()).toEqual(['pay.ts']);
    writeFiles(root, { 'package.json': '{"dependencies": {"tiny-bus": "1"}}' });
    expect(await dependents()).toEqual(['pay.ts', 'refund.ts']);
    writeFiles(root, { 'package.json': '{"dependencies": {"tiny-bus-2": "1"}}' });
    expect(await dependents()).toEqual(['pay.ts']);
  });
});

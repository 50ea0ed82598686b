import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { callersOf, dependentsOf, gapsIn, routesOf } from '#test/graph.js';
import { openAt, projectOf } from '#test/project.js';

const COMMON =
  "import { applyDecorators, Controller, Get, Inject, Injectable, Module, Param, Post, RequestMethod, UseGuards, Version, VERSION_NEUTRAL } from '@nestjs/common';";
const main = (settings) => `${COMMON}
import { NestFactory } from '@nestjs/core';
import { AppModule } from './app';
async function start() { const app = await NestFactory.create(AppModule); ${settings} }
start();`;

const APP = {
  'package.json': '{ "dependencies": { "@nestjs/core": "11" } }',
  'src/main.ts': main(''),
  'src/guards.ts': `${COMMON}
@Injectable() export class Owner { canActivate() {} }
@Injectable() export class Limit { canActivate() {} }
@Injectable() export class Log { use() {} }
@Injectable() export class ToId { transform() {} }
export const Owned = () => applyDecorators(UseGuards(Owner));`,
  'src/users.ts': `${COMMON}
import { Owned, ToId } from './guards';
@Controller('users')
export class Users {
  @Get(':id') show(@Param('id', ToId) id: string) {}
  @Post() @Version('2') @Owned() add() {}
}
@Module({ controllers: [Users] }) export class UsersModule {}`,
  'src/health.ts': `${COMMON}
class Probe { @Get() check() {} }
@Controller({ path: 'health', version: VERSION_NEUTRAL }) export class Health extends Probe {}`,
  'src/app.ts': `${COMMON}
import { APP_GUARD, RouterModule } from '@nestjs/core';
import { Limit, Log } from './guards';
import { Health } from './health';
import { UsersModule } from './users';
@Module({ imports: [UsersModule], controllers: [Health], providers: [{ provide: APP_GUARD, useClass: Limit }] })
export class AppModule { configure(consumer) { consumer.apply(Log).forRoutes('health'); } }`,
};
const SETTINGS =
  "app.enableVersioning({ defaultVersion: '1' }); app.setGlobalPrefix('api', { exclude: [{ path: 'health', method: RequestMethod.GET }] });";

test('paths follow the prefix, the versions and RouterModule, as these are edited', async () => {
  const project = await projectOf(APP);
  expect(await routesOf(project)).toEqual([
    'GET /health Probe.check',
    'POST /users Users.add',
    'GET /users/{id} Users.show',
  ]);
  const tree = "RouterModule.register([{ path: 'admin', children: [{ path: 'all', module: UsersModule }] }])";
  const edits = {
    'src/main.ts': main(SETTINGS),
    'src/app.ts': APP['src/app.ts'].replace('[UsersModule]', `[UsersModule, ${tree}]`),
  };
  writeFiles(project.root, edits);
  expect(await routesOf(project)).toEqual([
    'GET /api/v1/admin/all/users/{id} Users.show',
    'POST /api/v2/admin/all/users Users.add',
    'GET /health Probe.check',
  ]);
  edits['src/main.ts'] = main(SETTINGS.replace("'api'", "'rest'"));
  writeFiles(project.root, edits);
  expect(await routesOf(project)).toEqual(await routesOf(await openAt(makeFolder({ ...APP, ...edits }))));
});

test('two applications below one manifest keep their own prefixes', async () => {
  const app = (name) => ({
    [`apps/${name}/main.ts`]: main(`app.setGlobalPrefix('${name}');`),
    [`apps/${name}/app.ts`]: `${COMMON}\n@Controller() export class AppModule { @Get('ping') ping() {} }`,
  });
  expect(await routesOf(await projectOf({ ...app('a'), ...app('b') }))).toEqual([
    'GET /a/ping AppModule.ping',
    'GET /b/ping AppModule.ping',
  ]);
});

test.each([
  ['Owner.canActivate', ['add']],
  ['ToId.transform', ['show']],
  ['Log.use', ['health']],
  ['Limit.canActivate', ['add', 'health', 'show']],
  ['Users.show', ['show']],
])('%s reaches the tests that request its routes', async (target, expected) => {
  const request = (args) =>
    `import { AppModule } from './src/app';\ntest('a', () => { boot(AppModule); fetch(${args}); });`;
  const project = await projectOf({
    ...APP,
    'src/main.ts': main(SETTINGS),
    'show.test.ts': request("'/api/v1/users/1'"),
    'add.test.ts': request("'/api/v2/users', { method: 'POST' }"),
    'health.test.ts': request("'/health'"),
  });
  expect(await project.tests([target])).toMatchObject({
    tests: expected.map((name) => `${name}.test.ts`),
    complete: true,
    unknowns: [],
  });
});

test('tokens, hooks, timers and events have their callers, and a resolver stays unknown', async () => {
  const project = await projectOf({
    'mail.ts': `${COMMON}
import { OnEvent } from '@nestjs/event-emitter';
import { Query } from '@nestjs/graphql';
import { Cron } from '@nestjs/schedule';
@Injectable() export class Smtp { onModuleInit() {} @Cron('* * * * *') flush() {} @OnEvent('order.*') notify() {} @Query() all() {} }`,
    'orders.ts': `${COMMON}
import { EventEmitter2 } from '@nestjs/event-emitter';
@Injectable() export class Orders { constructor(private events: EventEmitter2) {} pay() { this.events.emit('order.paid'); } }`,
    'news.ts': `${COMMON}\n@Injectable() export class News { constructor(@Inject('MAIL') private mail) {} }`,
    'app.ts': `${COMMON}
import { Smtp } from './mail';
@Module({ providers: [{ provide: 'MAIL', useFactory: () => new Smtp() }] }) export class App {}`,
  });
  expect(await callersOf(project, 'Smtp.notify')).toEqual(['orders.ts Orders.pay?']);
  expect(await callersOf(project, 'Smtp.flush')).toEqual(['mail.ts Smtp']);
  expect(await dependentsOf(project, 'Smtp.onModuleInit')).toEqual(expect.arrayContaining(['app.ts', 'news.ts']));
  expect(gapsIn(await project.callers('Smtp.flush'))).toEqual([]);
  expect(gapsIn(await project.callers('Smtp.all'))).toMatchObject([{ code: 'foreign_decorator' }]);
});

test('a controller whose file nothing imports serves nothing', async () => {
  const controller = (name: string) =>
    `import { Controller, Get } from '@nestjs/common';\n@Controller('${name}')\nexport class Main { @Get() list() {} }`;
  const project = await projectOf({
    'pets.controller.ts': controller('pets'),
    'old.controller.ts': controller('old'),
    'main.ts': `import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Main } from './pets.controller';
@Module({ controllers: [Main] }) class App {}
NestFactory.create(App);`,
  });
  expect(await routesOf(project)).toEqual(['GET /pets Main.list']);
  expect((await project.callers('old.controller.ts#Main.list')).complete).toBe(false);
});

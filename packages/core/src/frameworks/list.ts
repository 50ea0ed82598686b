import { actix } from './actix/index.js';
import { alembic } from './alembic/index.js';
import { angular } from './angular/index.js';
import { aspNet } from './aspnet/index.js';
import { astro } from './astro/index.js';
import { axum } from './axum/index.js';
import { bull } from './bull/index.js';
import { bun } from './bun/index.js';
import { bundlers } from './bundlers/index.js';
import { cargo } from './cargo/index.js';
import { celery } from './celery/index.js';
import { clickHouse } from './clickhouse/index.js';
import { cypress } from './cypress/index.js';
import { diesel } from './diesel/index.js';
import { django } from './django/index.js';
import { djangoOrm } from './django-orm/index.js';
import { djangoRest } from './django-rest/index.js';
import { djangoTemplates } from './django-templates/index.js';
import { dotnetCode } from './dotnet-code/index.js';
import { dotnetTest } from './dotnet-test/index.js';
import { drizzle } from './drizzle/index.js';
import { entityFramework } from './entity-framework/index.js';
import { express } from './express/index.js';
import { fastApi } from './fastapi/index.js';
import { fastify } from './fastify/index.js';
import { fileConventions } from './file-conventions/index.js';
import { flask } from './flask/index.js';
import type { Framework } from './framework.js';
import { goHttp } from './go-http/index.js';
import { goRouters } from './go-routers/index.js';
import { goTest } from './go-test/index.js';
import { gorm } from './gorm/index.js';
import { gradle } from './gradle/index.js';
import { hono } from './hono/index.js';
import { httpClient } from './http-client/index.js';
import { javaScriptClients } from './javascript-clients/index.js';
import { javaScriptRunners } from './javascript-runners/index.js';
import { jaxRs } from './jax-rs/index.js';
import { jest } from './jest/index.js';
import { jpa } from './jpa/index.js';
import { junit } from './junit/index.js';
import { knex } from './knex/index.js';
import { koa } from './koa/index.js';
import { ktor } from './ktor/index.js';
import { kysely } from './kysely/index.js';
import { maven } from './maven/index.js';
import { mobx } from './mobx/index.js';
import { mongoose } from './mongoose/index.js';
import { myBatis } from './mybatis/index.js';
import { nest } from './nest/index.js';
import { next } from './next/index.js';
import { nodeEvents } from './node-events/index.js';
import { nodeTest } from './node-test/index.js';
import { nuxt } from './nuxt/index.js';
import { plainLibraries } from './plain-libraries/index.js';
import { playwright } from './playwright/index.js';
import { prisma } from './prisma/index.js';
import { pydantic } from './pydantic/index.js';
import { pytest } from './pytest/index.js';
import { pythonClients } from './python-clients/index.js';
import { pythonRunners } from './python-runners/index.js';
import { queryBuilders } from './query-builders/index.js';
import { react } from './react/index.js';
import { reactRouter } from './react-router/index.js';
import { seaOrm } from './sea-orm/index.js';
import { sequelize } from './sequelize/index.js';
import { spawnedPrograms } from './spawned-programs/index.js';
import { spring } from './spring/index.js';
import { sqlAlchemy } from './sqlalchemy/index.js';
import { strings } from './strings/index.js';
import { supabase } from './supabase/index.js';
import { svelteKit } from './sveltekit/index.js';
import { thymeleaf } from './thymeleaf/index.js';
import { trpc } from './trpc/index.js';
import { typeOrm } from './typeorm/index.js';
import { unittest } from './unittest/index.js';
import { unreadOrms } from './unread-orms/index.js';
import { vitest } from './vitest/index.js';
/** A new framework is a folder and one entry here. Where two would read the same call, the earlier is asked first. */
export const FRAMEWORKS: readonly Framework[] = [
  angular,
  react,
  mobx,
  bundlers,
  typeOrm,
  supabase,
  queryBuilders,
  kysely,
  knex,
  drizzle,
  prisma,
  sqlAlchemy,
  django,
  pydantic,
  sequelize,
  mongoose,
  clickHouse,
  jpa,
  myBatis,
  gorm,
  diesel,
  seaOrm,
  entityFramework,
  alembic,
  djangoOrm,
  unreadOrms,
  plainLibraries,
  strings,
  express,
  javaScriptClients,
  koa,
  fastify,
  hono,
  nest,
  bull,
  nodeEvents,
  trpc,
  next,
  svelteKit,
  nuxt,
  reactRouter,
  astro,
  djangoRest,
  djangoTemplates,
  flask,
  fastApi,
  celery,
  pythonClients,
  goHttp,
  goRouters,
  goTest,
  axum,
  actix,
  cargo,
  spring,
  jaxRs,
  ktor,
  thymeleaf,
  aspNet,
  httpClient,
  dotnetCode,
  spawnedPrograms,
  javaScriptRunners,
  jest,
  vitest,
  nodeTest,
  bun,
  playwright,
  cypress,
  pythonRunners,
  pytest,
  unittest,
  junit,
  maven,
  gradle,
  dotnetTest,
  ...fileConventions,
];

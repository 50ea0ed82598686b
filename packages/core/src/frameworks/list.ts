import { angular } from './angular/index.js';
import { bundlers } from './bundlers/index.js';
import { django } from './django/index.js';
import { drizzle } from './drizzle/index.js';
import type { Framework } from './framework.js';
import { javaScriptRunners } from './javascript-runners/index.js';
import { jest } from './jest/index.js';
import { junit } from './junit/index.js';
import { knex } from './knex/index.js';
import { kysely } from './kysely/index.js';
import { mobx } from './mobx/index.js';
import { plainLibraries } from './plain-libraries/index.js';
import { prisma } from './prisma/index.js';
import { pydantic } from './pydantic/index.js';
import { pytest } from './pytest/index.js';
import { queryBuilders } from './query-builders/index.js';
import { react } from './react/index.js';
import { sqlAlchemy } from './sqlalchemy/index.js';
import { unreadOrms } from './unread-orms/index.js';
import { vitest } from './vitest/index.js';
/** A new framework is a folder and one entry here. Where two would read the same call, the earlier is asked first. */
export const FRAMEWORKS: readonly Framework[] = [
  angular,
  react,
  mobx,
  bundlers,
  queryBuilders,
  kysely,
  knex,
  drizzle,
  prisma,
  sqlAlchemy,
  django,
  pydantic,
  unreadOrms,
  plainLibraries,
  javaScriptRunners,
  jest,
  vitest,
  pytest,
  junit,
];

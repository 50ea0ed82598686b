// What Node's modules, the platform's globals and well-known packages do to the world outside the process.
import type { EffectKind } from '../../api/types/data.js';
import type { Effect } from '../../model/language.js';

const PACKAGES: [EffectKind, RegExp][] = [
  [
    'filesystem',
    /^(fs|fs-extra|graceful-fs|rimraf|mkdirp|glob|globby|fast-glob|tinyglobby|chokidar|del|tmp|tmp-promise|write-file-atomic|fs-jetpack|dotenv)(\/|$)/,
  ],
  [
    'process',
    /^(child_process|cluster|execa|cross-spawn|shelljs|zx|tinyexec|nano-spawn|node-pty|simple-git|open|puppeteer|puppeteer-core)(\/|$)/,
  ],
  [
    'network',
    /^(https?|http2|net|tls|dgram|dns|axios|node-fetch|node-fetch-native|cross-fetch|isomorphic-fetch|isomorphic-unfetch|undici|got|ky|ofetch|superagent|request|request-promise|needle|ws|socket\.io|socket\.io-client|eventsource|graphql-request|nodemailer|stripe|twilio|resend|openai|amqplib|kafkajs|aws-sdk|@aws-sdk\/client-[\w-]+|@grpc\/grpc-js|@sendgrid\/mail|@octokit\/(rest|core|request)|@slack\/web-api|@anthropic-ai\/sdk|@google-cloud\/[\w-]+)(\/|$)/,
  ],
  [
    'database',
    /^(pg|pg-promise|postgres|mysql2?|mssql|oracledb|sqlite3?|better-sqlite3|bun:sqlite|mongodb|mongoose|redis|ioredis|@libsql\/client|@neondatabase\/serverless|@planetscale\/database|@vercel\/postgres|@upstash\/redis)(\/|$)/,
  ],
];

const GLOBALS: [EffectKind, RegExp][] = [
  [
    'network',
    /^(fetch|\$fetch|XMLHttpRequest|WebSocket|EventSource|navigator\.sendBeacon|(Bun|Deno)\.(serve|connect|listen))(\.|$)/,
  ],
  [
    'filesystem',
    /^(Bun\.(file|write)|Deno\.(open|create|read|write|mkdir|remove|rename|copyFile|stat|lstat|makeTemp)\w*|process\.chdir)(\.|$)/,
  ],
  ['process', /^(Bun\.(spawn|spawnSync|\$)|Deno\.(Command|run)|process\.(kill|exit|abort))(\.|$)/],
];

const ENVIRONMENT = /^(?:process|import\.meta|Bun|Deno)\.env(?:\.([^.]+)|$)/;
const GLOBAL_OBJECT = /^(?:globalThis|window|self|global)\./;

/** Constants, checks and builders of those packages, which touch nothing. */
const INERT_MEMBER =
  /^(constants|STATUS_CODES|METHODS|isIP(v[46])?|isAxiosError|isCancel|Headers|Request|Response|FormData|BlockList|\w*Error|escape\w*|ObjectId|Schema|Types)$/;

export function effectOf(module: string, members: readonly string[]): Effect | undefined {
  const name = module.replace(/^node:/, '');
  if (name !== 'global' && name !== 'process') {
    const kind = PACKAGES.find(([, pattern]) => pattern.test(name))?.[0];
    if (/^\$env\//.test(name)) return { kind: 'environment', name: members.at(-1) };
    return kind && !INERT_MEMBER.test(members[0] ?? '') ? { kind } : undefined;
  }
  const path = [...(name === 'process' ? [name] : []), ...members].join('.').replace(GLOBAL_OBJECT, '');
  const variable = ENVIRONMENT.exec(path);
  if (variable) return { kind: 'environment', name: path.startsWith('Deno') ? path : (variable[1] ?? path) };
  const kind = GLOBALS.find(([, pattern]) => pattern.test(path))?.[0];
  return kind && { kind, name: path };
}

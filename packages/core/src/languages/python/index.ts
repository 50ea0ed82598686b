import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import type { PythonHooks } from './hooks.js';
import { governs, isTestFile, MANIFESTS } from './layout.js';
import { resolveImport } from './resolve.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

const effectOf = effectsByPath([
  [undefined, /(Error|Exception|\.exceptions\b.*|\.(PIPE|STDOUT|DEVNULL|AF_\w+|SOCK_\w+))$/],
  ['environment', /^os\.(getenv|putenv|environ(\.(get|pop|setdefault|copy|items|update))?)(\.(?<name>\w+)|$)/],
  [
    'process',
    /^(subprocess|multiprocessing|pexpect|sh|asyncio\.create_subprocess_\w+|os\.(system|popen|fork|kill|exec\w+|spawn\w+))\b/,
  ],
  [
    'filesystem',
    /^(open|io\.open|shutil|tempfile|glob|aiofiles|zipfile|tarfile|os\.(open|remove|unlink|rename|replace|mkdir|makedirs|rmdir|listdir|scandir|walk|stat|chmod|chdir|symlink|path\.(exists|is(file|dir)|get(size|mtime))))\b/,
  ],
  [
    'filesystem',
    /^pathlib\..*\b((read|write)_(text|bytes)|open|mkdir|rmdir|unlink|touch|rename|exists|is_(file|dir)|iterdir|r?glob|stat)\b/,
  ],
  [
    'network',
    /^(requests|httpx|aiohttp|urllib3|urllib\.request|http\.(client|server)|socket|smtplib|ftplib|websockets?|grpc|boto3|paramiko|openai|anthropic|stripe|pika|kafka|asyncio\.open_connection|django\.core\.mail)\b/,
  ],
  [
    'database',
    /^(sqlite3|aiosqlite|psycopg2?|asyncpg|pymysql|MySQLdb|pymongo|motor|redis|duckdb|sqlalchemy\.create_engine|django\.db\.connection)\b/,
  ],
]);

export const python: Language = {
  name: 'Python',
  depth: 'graph',
  extensions: ['.py', '.pyi'],
  load: async (hooks: readonly PythonHooks[]) => (await import('./extract.js')).loadExtractor(hooks),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  resolve: resolveImport,
  semantics,
  usage,
  effectOf,
  isTest: isTestFile,
  governs,
  manifests: MANIFESTS,
  dependencyLists: ['requirements.txt', 'requirements.in', 'Pipfile'],
};

import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { NO_SEMANTICS } from '../../model/semantics.js';
import { effectsByPath } from '../effect-table.js';
import { SHARED_SETTINGS } from './projects.js';
import { resolveName } from './resolve.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

// A foreign type comes without its namespace, unless the code spells that out.
const effectOf = effectsByPath([
  ['environment', /^(System\.)?Environment\.GetEnvironmentVariables?(\.(?<name>\w+)|$)/],
  ['process', /^(System\.(Diagnostics\.)?)?(Process(\.(Start|Kill)|$)|Environment\.(Exit|FailFast))/],
  [
    'filesystem',
    /^(System\.IO\.)?((File|Directory|ZipFile)(\.|$)|FileStream|FileSystemWatcher|(File|Directory)Info\.\w)/,
  ],
  [undefined, /^HttpClient(\.(BaseAddress|DefaultRequestHeaders|Timeout|Dispose)\b|$)/],
  [
    'network',
    /^(HttpClient\.|IHttpClientFactory\.CreateClient|(System\.Net\.(Sockets\.)?)?(Socket|TcpClient|TcpListener|UdpClient|WebClient|(Http)?WebRequest|ClientWebSocket|SmtpClient|Dns|GrpcChannel)\b)/,
  ],
  [
    'database',
    /^((I?Db|Sql|Npgsql|S[Qq][Ll]ite|MySql|Oracle)(Connection|Command|DataSource|Transaction)|(Identity)?DbContext|DbSet|I?MongoCollection|IDatabase)\./,
  ],
]);

const BUILD_SETTINGS = /^(Directory\.\w+\.(props|targets|rsp)|global\.json|nuget\.config|packages\.lock\.json)$/i;

export const csharp: Language = {
  name: 'C#',
  depth: 'graph',
  extensions: ['.cs'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  resolve: resolveName,
  semantics,
  usage,
  effectOf,
  isTest: (path) => /Tests\.cs$|[tT]ests?\/(.*\/)?\w*Test\.cs$/.test(path),
  governs: (path) =>
    BUILD_SETTINGS.test(nameOf(path)) || /\.(csproj|runsettings)$/i.test(path) ? 'package' : undefined,
  compilesMarkup: true,
  manifestEnding: '.csproj',
};

export const msbuildProject: Language = {
  name: 'MSBuild',
  depth: 'data',
  semantics: NO_SEMANTICS,
  extensions: ['.csproj'],
  claims: (path) => SHARED_SETTINGS.includes(nameOf(path)),
  load: async () => (await import('./project-file.js')).extractProject,
};

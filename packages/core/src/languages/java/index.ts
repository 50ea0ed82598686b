import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { resolveImport } from './resolve.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

// A class from a wildcard import comes without its package.
const effectOf = effectsByPath([
  ['environment', /^System\.getenv(\.(?<name>\w+)|$)/],
  ['process', /^(ProcessBuilder\b|Runtime\.(getRuntime\.)?exec|System\.exit)/],
  [
    'filesystem',
    /^(java\.(nio\.(file|channels)|io)\.)?(Files\.|File(Reader|Writer|(In|Out)putStream|Channel)|RandomAccessFile|File\.(delete|mkdir|create|exists|list|rename))/,
  ],
  [
    'network',
    /^((java\.net\.(http\.)?)?(Socket|ServerSocket|DatagramSocket|HttpClient|HttpURLConnection|URL\.open\w+)\b|okhttp3\.|org\.apache\.(http|hc)\.|io\.grpc\.|software\.amazon\.awssdk\.|org\.springframework\.web\.client\.)/,
  ],
  [
    'database',
    /^((javax?\.sql\.)?(DriverManager|DataSource|Connection|(Prepared|Callable)?Statement)\.|org\.springframework\.jdbc\.|\w+\.persistence\.EntityManager|com\.mongodb\.|redis\.clients\.)/,
  ],
]);

const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\.(properties|lockfile))$/;

export const java: Language = {
  name: 'Java',
  depth: 'graph',
  extensions: ['.java'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  resolve: resolveImport,
  semantics,
  usage,
  effectOf,
  governs: (path) =>
    BUILD_FILE.test(nameOf(path)) ? 'folder' : path.endsWith('.versions.toml') ? 'package' : undefined,
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
};

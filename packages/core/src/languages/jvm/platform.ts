// What is the same for every language of the JVM: its library, its builds, and how a name finds its file.
import type { EffectKind } from '../../api/types/data.js';
import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { resolveImport } from './resolve.js';

// A class from a wildcard import comes without its package.
export const JDK_EFFECTS: [EffectKind, RegExp][] = [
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
];

const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradle\.(properties|lockfile))$/;

export const platform: Pick<Language, 'depth' | 'resolve' | 'governs' | 'manifests'> = {
  depth: 'graph',
  resolve: resolveImport,
  governs: (path) =>
    BUILD_FILE.test(nameOf(path)) ? 'folder' : path.endsWith('.versions.toml') ? 'package' : undefined,
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
};

import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { isTestFile, resolveImport } from './resolve.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

const effectOf = effectsByPath([
  ['environment', /^std\.env\.(var|vars|set_var|remove_var)(_os)?(\.(?<name>[A-Z\d_]+)|$)/],
  ['process', /^(std|tokio)\.process\.(Command|exit|abort)/],
  ['filesystem', /^((std|tokio|async_std)\.fs|walkdir|tempfile)\./],
  ['network', /^((std|tokio|async_std)\.net\.(Tcp|Udp)|(reqwest|hyper|ureq|tonic|aws_sdk_\w+)\.)/],
  ['database', /^(sqlx|rusqlite|diesel|sea_orm|(tokio_)?postgres|mysql|mongodb|redis)\./],
]);

const BUILD_FILE = /^(Cargo\.(toml|lock)|build\.rs|rust-toolchain(\.toml)?)$/;

export const rust: Language = {
  name: 'Rust',
  depth: 'graph',
  extensions: ['.rs'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  resolve: resolveImport,
  semantics,
  usage,
  effectOf,
  isTest: isTestFile,
  governs: (path) =>
    BUILD_FILE.test(nameOf(path)) ? 'folder' : path.endsWith('.cargo/config.toml') ? 'package' : undefined,
  manifests: ['Cargo.toml'],
};

import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { resolveImport, traitMethodKey } from './resolve.js';

const effectOf = effectsByPath([
  ['environment', /^std\.env\.(var|vars|set_var|remove_var)(_os)?(\.(?<name>[A-Z\d_]+)|$)/],
  ['process', /^(std|tokio)\.process\.(Command|exit|abort)/],
  ['filesystem', /^((std|tokio|async_std)\.fs|walkdir|tempfile)\./],
  ['network', /^((std|tokio|async_std)\.net\.(Tcp|Udp)|(reqwest|hyper|ureq|tonic|aws_sdk_\w+)\.)/],
  ['database', /^(sqlx|rusqlite|diesel|sea_orm|(tokio_)?postgres|mysql|mongodb|redis)\./],
]);

const TEST_FILE = /(^|\/)tests\/(?!mod\.rs|common\.rs)[^/]+$|(^|\/)tests\/[^/]+\/main\.rs$|(^|[/_])tests?\.rs$/;
const BUILD_FILE = /^(Cargo\.(toml|lock)|build\.rs|rust-toolchain(\.toml)?)$/;

export const rust: Language = {
  name: 'Rust',
  depth: 'graph',
  extensions: ['.rs'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  resolve: resolveImport,
  rules: {
    usesLoad: true,
    givesElement: /^(unwrap|expect|unwrap_or(_else|_default)?|borrow|borrow_mut)$/,
    givesSame:
      /^(iter|iter_mut|into_iter|values|values_mut|as_ref|as_mut|as_deref|take|ok|ok_or(_else)?|map_err|(with_)?context|lock|read|write|get|get_mut|first|last|pop(_front|_back)?|next|find|filter|rev|skip|cloned|copied|drain)$/,
    foreignMemberKey: traitMethodKey,
  },
  standardValues: {
    madeBy: /^(std\.(fs|env|net|path|process|time)|String)\./,
    keptBy:
      /^(unwrap|expect|args?|env|current_dir|join|to_string|to_owned|trim|as_str|stdin|stdout|stderr|spawn|output)$/,
  },
  effectOf,
  isTest: (path) => TEST_FILE.test(path),
  governs: (path) =>
    BUILD_FILE.test(nameOf(path)) ? 'folder' : path.endsWith('.cargo/config.toml') ? 'package' : undefined,
  manifests: ['Cargo.toml'],
};

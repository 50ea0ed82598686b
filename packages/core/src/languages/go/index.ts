import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { isTestFile, resolveImport } from './resolve.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

const effectOf = effectsByPath([
  ['environment', /^os\.(Getenv|LookupEnv|Setenv|Unsetenv|Environ|ExpandEnv)(\.(?<name>\w+)|$)/],
  ['process', /^(os\/exec\.(Command|Cmd\.)|os\.(StartProcess|Exit)|syscall\.(Exec|ForkExec|Kill))/],
  [
    'filesystem',
    /^((os|io\/ioutil)\.(Open|Create|Read(File|Dir)|WriteFile|Remove|Rename|Mkdir|L?[sS]tat|Ch(mod|dir|own)|Symlink|Temp(File|Dir)|File\.)|path\/filepath\.(Walk|Glob))/,
  ],
  [
    'network',
    /^(net\.(Dial|Listen|Lookup)|net\/smtp|net\/http\.(Get|Post|Head$|Listen|Serve$|(Default)?Client\.(Do|Get|Post|Head)|Server\.(Listen|Serve))|google\.golang\.org\/grpc\.(Dial|New)|github\.com\/aws\/)/,
  ],
  [
    'database',
    /^(database\/sql\.(Open|DB\.|Tx\.|Conn\.|Stmt\.)|gorm\.io\/|go\.mongodb\.org\/|github\.com\/(jackc\/pgx|jmoiron\/sqlx|redis\/))/,
  ],
]);

export const go: Language = {
  name: 'Go',
  depth: 'graph',
  extensions: ['.go'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  resolve: resolveImport,
  semantics,
  usage,
  effectOf,
  isTest: isTestFile,
  governs: (path) => (/^go\.(mod|sum|work|work\.sum)$/.test(nameOf(path)) ? 'folder' : undefined),
  manifests: ['go.mod'],
};

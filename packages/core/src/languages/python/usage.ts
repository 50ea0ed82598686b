import type { Home, UsageRules } from '../../model/usage.js';

const START_FILE =
  /(^|\/)(__main__|main|app|run|server|cli|setup|conf|config|wsgi|asgi|noxfile|fabfile|sitecustomize|[\w.]*[._]conf(ig)?|settings(\/\w+|_\w+)?|\w+_settings)\.py$/;
const IS_SCRIPT = /^if\s+__name__\s*==/m;
/** What the standard library's own bases, and the dispatchers written after them, call by a prefix, and what `print` and `dict` call. */
const DISPATCHED = /^(__\w+__|_\w+_|_?(visit|depart|do|handle|on|test)_\w+|Meta|Config|write|flush|keys)$/;

const isDistributed = ({ manifest, isApplication }: Home): boolean =>
  /^\[(build-system|metadata|tool\.poetry)\]|\bsetup\(/m.test(manifest) &&
  !/Private ::|package(-mode)?\s*=\s*false/.test(manifest) &&
  !isApplication;

const isPrivateModule = (path: string): boolean => /(^|\/)_(?!_)/.test(path);

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    START_FILE.test(path) ||
    path.endsWith('__init__.py') ||
    IS_SCRIPT.test(source) ||
    (isDistributed(home) && !isPrivateModule(path)),
  audienceOf({ path, name, isMember }, home) {
    const isOffered = !name.startsWith('_') && isDistributed(home) && (isMember || !isPrivateModule(path));
    return isOffered ? 'outside' : isMember && name.startsWith('__') ? 'private' : 'project';
  },
  isCalledUnnamed: ({ name, isMember }) =>
    isMember ? DISPATCHED.test(name) : /^(__\w+__|_|pytest_\w+|pytestmark|load_tests)$/.test(name),
  reflection: /\b(getattr|hasattr)\([^,\n]+,\s*(?!\s|['"]\w+['"]\s*[,)])|\b(globals|vars|dir|getmembers|eval|exec)\(/,
  plainDecorators:
    /^(staticmethod|classmethod|(cached_)?property|dataclass|(lru_)?cache|(async)?contextmanager|final)$/,
  comment: /^\s*#(?!\s*type:)/,
  reflectsOnModules: true,
  privateName: /^_/,
  subclass: /^\s*class \w+(\[.*\])?\(/m,
  doubtOfFile: (_, source) =>
    /^(async\s+def|def|class)\s/m.test(source) ? undefined : 'it has only values, which a tool may read as settings',
};

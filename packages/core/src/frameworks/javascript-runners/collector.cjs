// Runs in the process or thread of a test file, and notes which functions V8 saw entered. `recording.ts` reads the notes.
const childProcess = require('node:child_process');
const { createHash, randomUUID } = require('node:crypto');
const { subscribe, unsubscribe } = require('node:diagnostics_channel');
// Taken now, since a test may leave a spy in their place.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { syncBuiltinESMExports } = require('node:module');
const { isAbsolute, join, relative, sep } = require('node:path');
const { fileURLToPath } = require('node:url');
const vm = require('node:vm');

const { root } = JSON.parse(readFileSync(join(__dirname, 'settings.json'), 'utf8'));

/** The path from the root of a script's name, which may be a URL and may have a query. Undefined for a dependency. */
function pathOf(name) {
  if (typeof name !== 'string' || (!root.includes('node_modules') && name.includes('node_modules'))) return undefined;
  const file = name.startsWith('file:///') ? fileURLToPath(name) : name;
  if (!isAbsolute(file)) return undefined;
  const parts = relative(root, file.replace(/\?[^/]*$/, '')).split(sep);
  return parts[0] === '..' || parts.includes('node_modules') ? undefined : parts.join('/');
}

/** Whole or not at all, as workers write the same script at once, and may be ended at any time. */
function write(path, value) {
  const draft = join(__dirname, randomUUID());
  writeFileSync(draft, JSON.stringify(value));
  renameSync(draft, path);
}

/** Has `see` look at the arguments of each call or construction. Returns how to undo that. */
function watch(owner, name, see) {
  const original = owner[name];
  if (!original) return () => {};
  owner[name] = new Proxy(original, {
    apply(target, self, args) {
      see(...args);
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget) {
      see(...args);
      return Reflect.construct(target, args, newTarget);
    },
  });
  return () => {
    owner[name] = original;
  };
}

/** Tells of the text that runners compile, which is what V8's offsets count in. */
function watchCompiling(see) {
  const seeWith =
    (index) =>
    (text, ...rest) =>
      see(pathOf(rest[index]?.filename ?? rest[index]?.identifier), text);
  return [
    ...['runInThisContext', 'Script', 'SourceTextModule'].map((name) => watch(vm, name, seeWith(0))),
    ...['runInContext', 'compileFunction'].map((name) => watch(vm, name, seeWith(1))),
  ];
}

/** Tells of each program and thread that is started. */
function watchStarting(see) {
  const seeThread = () => see('a worker thread');
  subscribe('worker_threads', seeThread);
  return [
    () => unsubscribe('worker_threads', seeThread),
    watch(childProcess.ChildProcess.prototype, 'spawn', (options) => see(options?.file)),
    ...['spawnSync', 'execSync', 'execFileSync'].map((name) => watch(childProcess, name, see)),
  ];
}

/** Keeps a script once for all test files, and gives its name. */
function keep(path, text, functions, mapPath) {
  const name = createHash('sha1').update(path).update(text).digest('hex');
  const file = join(__dirname, 'scripts', name);
  if (!existsSync(file)) {
    const map = mapPath && existsSync(mapPath) ? readFileSync(mapPath, 'utf8') : undefined;
    write(file, { text, map, functions: functions.map(spanOf) });
  }
  return name;
}

const spanOf = ({ functionName, ranges: [{ startOffset, endOffset }] }) => [startOffset, endOffset, functionName];
const isEntered = ({ ranges }) => ranges[0].count > 0;

/** Starts to watch, before any code of a test file is loaded. */
function start() {
  const texts = new Map();
  let started = [];
  let loadedBefore = [];
  let isTaken = false;
  const session = new Session();
  session.connect();

  /** A session with its own thread answers at once. */
  function post(method, parameters) {
    let answer;
    session.post(method, parameters, (error, result) => {
      answer = { error, result };
    });
    if (answer.error) throw answer.error;
    return answer.result;
  }

  function reset() {
    isTaken = false;
    started = [];
    loadedBefore = Object.keys(require.cache ?? {}).flatMap((file) => pathOf(file) ?? []);
    // Without counts V8 goes on optimising. It then reports a function only once, until it is started again.
    post('Profiler.startPreciseCoverage', { callCount: false, detailed: false });
  }

  function noteOf(path, functions, maps) {
    const [start, length, name] = spanOf(functions[0]);
    // A script whose top level did not run is left from an earlier test file, with whatever it has cached.
    if (start !== 0 || name !== '' || !isEntered(functions[0])) return { path };
    const file = join(root, path);
    const text = texts.get(`${length} ${path}`) ?? (existsSync(file) ? readFileSync(file, 'utf8') : '');
    if (text.length !== length) return { path };
    const script = keep(path, text, functions, maps?.get(file));
    return { path, script, entered: functions.filter(isEntered).map(spanOf) };
  }

  function seeText(path, text) {
    if (!path) return;
    // The next test file has begun. Most workers never get one, and a reset walks the whole heap.
    if (isTaken) reset();
    texts.set(`${text.length} ${path}`, text);
  }

  post('Profiler.enable');
  reset();
  const undos = [...watchCompiling(seeText), ...watchStarting((program) => started.push(String(program)))];
  syncBuiltinESMExports();

  return {
    /** What the test file ran. `maps` has the files of source maps that are not inline. It fails no test. */
    take(maps) {
      isTaken = true;
      try {
        const scripts = loadedBefore.map((path) => ({ path }));
        for (const { url, functions } of post('Profiler.takePreciseCoverage').result) {
          const path = pathOf(url);
          if (path) scripts.push(noteOf(path, functions, maps));
        }
        return { scripts, started };
      } catch (error) {
        return { problem: String(error) };
      }
    },
    stop() {
      for (const undo of undos) undo();
      syncBuiltinESMExports();
      session.disconnect();
    },
  };
}

/** Keeps what was taken in one run of a test file. Without any, it says that the file also ran unwatched. */
function save(testFile, taken) {
  write(join(__dirname, 'runs', randomUUID()), { test: pathOf(testFile), ...taken });
}

module.exports = { folder: __dirname.replaceAll(sep, '/'), save, start };

// Node loads this before Jest and each of its workers. It watches a test file for as long as its `Runtime` lives.
// Jest's own V8 coverage starts only after `setupFiles`, and a flag would replace the user's set-up files or environment.
const Module = require('node:module');

const watched = new WeakSet();

function watching(Runtime) {
  const { save, start } = require('./collector.cjs');
  return class extends Runtime {
    #testFile;
    #watcher;

    constructor(...args) {
      super(...args);
      this.#testFile = args[6];
      if (typeof this.#testFile === 'string') this.#watcher = start();
    }

    teardown(...args) {
      if (this.#watcher) {
        save(this.#testFile, this.#watcher.take(this.getSourceMaps()));
        this.#watcher.stop();
        this.#watcher = undefined;
      }
      return super.teardown(...args);
    }
  };
}

const load = Module._load;
Module._load = function (request, ...rest) {
  const loaded = load.call(this, request, ...rest);
  if (request === 'jest-runtime' && typeof loaded.default === 'function' && !watched.has(loaded)) {
    watched.add(loaded);
    loaded.default = watching(loaded.default);
  }
  return loaded;
};

// Compiling the bundle takes longer than `jspider get` needs for all else, so V8's compiled code is kept beside it.

const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const { createRequire, Module } = require('node:module');
const { dirname } = require('node:path');
const { Script } = require('node:vm');

function attempt(step) {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** Runs a CommonJS bundle as `require` would. A cache that is missing, or from another Node, is replaced at the end. */
module.exports = function loadCompiled(file) {
  const cacheFile = `${file}.cache`;
  const cachedData = attempt(() => readFileSync(cacheFile));
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.once('exit', (code) =>
      attempt(() => {
        if (code !== 0) return;
        writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
        renameSync(`${cacheFile}.${process.pid}`, cacheFile);
      }),
    );
  }

  // Plugins are to meet the same classes when they import the API.
  const loaded = Object.assign(new Module(file), { filename: file, loaded: true });
  require.cache[file] = loaded;
  // A script from a cache cannot use `import()`.
  loaded.importModule = (name) => import(name);
  script.runInThisContext()(loaded.exports, createRequire(file), loaded, file, dirname(file));
  return loaded.exports;
};

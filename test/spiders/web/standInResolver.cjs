// Preloaded into a crawl's threads, so that no name is ever looked up on the network. Only the spiders resolve
// names, and only those under loopback.test: the engine takes a name that it cannot resolve for a public one.
const dns = require('node:dns/promises');
const { syncBuiltinESMExports } = require('node:module');
const { isMainThread } = require('node:worker_threads');

dns.lookup = async (hostname) => {
  if (!isMainThread && hostname.endsWith('loopback.test')) return [{ address: '127.0.0.1', family: 4 }];
  throw Object.assign(new Error('not found'), { code: 'ENOTFOUND', syscall: 'getaddrinfo', hostname });
};
syncBuiltinESMExports();

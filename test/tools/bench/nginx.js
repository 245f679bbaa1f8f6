import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../support/port.js';
import { certificate } from '../../support/secureSite.js';
import { inScratch } from './measure.js';

const NGINX = '/usr/sbin/nginx';
export const NGINX_NEEDS = { [NGINX]: 'nginx-light' };

async function listening(port) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const socket = connect(port, '127.0.0.1');
    try {
      await once(socket, 'connect');
      return socket.destroy();
    } catch {
      await sleep(50);
    }
  }
  throw new Error('nginx did not start');
}

/** TLS with a new certificate in `scratch`, and a file's `.gz` where there is one. */
function secureSettings(scratch) {
  const { key, cert } = certificate(['127.0.0.1']);
  writeFileSync(join(scratch, 'key.pem'), key);
  writeFileSync(join(scratch, 'cert.pem'), cert);
  return `ssl_certificate ${scratch}/cert.pem; ssl_certificate_key ${scratch}/key.pem; gzip_static on;`;
}

/**
 * Serves `root` on loopback while `work({ url, caFile, takeLog })` runs. `takeLog` returns the targets since its last
 * call.
 */
export function withNginx(root, work, { secure = false } = {}) {
  return inScratch(
    async (scratch) => {
      const port = await freePort();
      const log = join(scratch, 'access.log');
      const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
        (use) => `${use}_temp_path ${scratch};`,
      );
      writeFileSync(
        join(scratch, 'nginx.conf'),
        `daemon off; master_process off; pid ${scratch}/pid; error_log /dev/null;
        events { worker_connections 1024; }
        http {
          include /etc/nginx/mime.types; ${temporary.join(' ')}
          log_format targets '$request_uri'; access_log ${log} targets;
          sendfile on; tcp_nopush on; keepalive_requests 1000000;
          server { listen 127.0.0.1:${port} ${secure ? 'ssl' : ''}; root ${root}; ${secure ? secureSettings(scratch) : ''} }
        }`,
      );
      const nginx = spawn(NGINX, ['-c', join(scratch, 'nginx.conf'), '-e', 'stderr'], { stdio: 'inherit' });
      const takeLog = () => {
        const targets = readFileSync(log, 'utf8').split('\n').filter(Boolean);
        truncateSync(log);
        return targets;
      };
      try {
        await listening(port);
        const url = `${secure ? 'https' : 'http'}://127.0.0.1:${port}/`;
        return await work({ url, caFile: join(scratch, 'cert.pem'), takeLog });
      } finally {
        nginx.kill();
      }
    },
    { memory: true },
  );
}

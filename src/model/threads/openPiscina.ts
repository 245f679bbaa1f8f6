import { createRequire } from 'node:module';

import type { Piscina } from 'piscina';

export type PiscinaOptions = ConstructorParameters<typeof Piscina>[0];

export function openPiscina(filename: string, options: PiscinaOptions): Piscina {
  // `require` spares the start-up the scan that `import` makes of a CommonJS module.
  const Pool: typeof Piscina = createRequire(import.meta.url)('piscina');
  return new Pool({
    filename,
    idleTimeout: Number.POSITIVE_INFINITY,
    // Workers own sockets and timers, which the default mode freezes between tasks.
    atomics: 'disabled',
    recordTiming: false,
    // The host program's flags, such as --eval or a loader, are not meant for our threads.
    execArgv: [],
    ...options,
  });
}

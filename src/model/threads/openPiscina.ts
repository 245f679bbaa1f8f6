import { createRequire } from 'node:module';

import type { Piscina } from 'piscina';

// `require` spares the start-up the scan that `import` makes of a CommonJS module.
const Pool: typeof Piscina = createRequire(import.meta.url)('piscina');

export function openPiscina(filename: string, options: ConstructorParameters<typeof Piscina>[0]): Piscina {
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

/** For a task to return: `value`, of which the `buffers` are moved to the main thread and not copied. */
export function moved<T>(value: T, buffers: ArrayBuffer[]): T {
  return Pool.move({ [Pool.transferableSymbol]: buffers, [Pool.valueSymbol]: value } as never) as T;
}

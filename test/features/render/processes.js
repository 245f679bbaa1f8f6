import { readdirSync, readFileSync } from 'node:fs';

/** The browser's processes name their profile, which lies in the output folder. */
export function browserProcesses(outDir) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return command.includes(`--user-data-dir=${outDir}`)
        ? { pid: Number(pid), isMain: !command.includes('--type=') }
        : [];
    } catch {
      return [];
    }
  });
}

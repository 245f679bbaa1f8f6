// Each file in rows/ exports { title, needs, optional, run }. `needs` maps a path to the package that provides it.
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

const { values, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' } },
});
const names = readdirSync(new URL('./rows', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no row "${unknown}". The rows are: ${names.join(', ')}.`);
  process.exit(2);
}

for (const name of chosen.length > 0 ? chosen : names) {
  const { default: row } = await import(`./rows/${name}.js`);
  if (row.optional && chosen.length === 0) continue;
  console.log(`${name}: ${row.title}`);
  const missing = Object.entries({ '/usr/bin/time': 'time', ...row.needs }).filter(([path]) => !existsSync(path));
  if (missing.length > 0) console.log(`  skipped: install ${missing.map(([, provider]) => provider).join(', ')}`);
  else await row.run({ rounds: Number(values.rounds) });
}

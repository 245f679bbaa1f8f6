import type { PluginCommand } from '../../api/plugin.js';
import type { ConfigSchema } from '../../api/schema.js';
import { settingsIn } from '../readConfig.js';
import { isKnownFormat } from '../Table.js';

export type Kind = 'plugin' | 'rule' | 'filter' | 'throttle';
type Type = 'string' | 'function' | 'object' | 'boolean' | 'boolean or array' | 'array or function';

const SHAPES: Record<Kind, { needs: string[]; parts: Record<string, Type> }> = {
  plugin: {
    needs: ['name'],
    parts: {
      name: 'string',
      config: 'object',
      validate: 'function',
      types: 'array or function',
      seesCheckOnly: 'boolean or array',
      bodies: 'boolean',
      learns: 'function',
      contentOnly: 'function',
      subrequests: 'boolean',
      screenshots: 'boolean',
      think: 'function',
      work: 'function',
      reports: 'function',
      listen: 'function',
      start: 'function',
      finish: 'function',
      commands: 'object',
    },
  },
  rule: { needs: ['name', 'decide'], parts: { name: 'string', config: 'object', decide: 'function' } },
  filter: { needs: ['name', 'accept'], parts: { name: 'string', accept: 'function' } },
  throttle: { needs: ['name', 'create'], parts: { name: 'string', config: 'object', create: 'function' } },
};

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** What keeps a module's default export from being a component of that kind. */
export function faultOf(exported: unknown, kind: Kind): string | undefined {
  const { needs, parts } = SHAPES[kind];
  if (typeOf(exported) !== 'object') {
    const found =
      exported === undefined ? 'it has no default export' : `its default export is of type ${typeOf(exported)}`;
    return `${found}. Write: export default { ${needs.join(', ')}, … }`;
  }
  const component = exported as Record<string, unknown>;
  for (const [part, type] of Object.entries(parts)) {
    const value = component[part];
    if (value === undefined || value === '') {
      if (needs.includes(part)) return `its default export has no \`${part}\``;
    } else if (!type.split(' or ').includes(typeOf(value)))
      return `its \`${part}\` must be of type ${type}, not ${typeOf(value)}`;
  }
  const inPlugin = kind === 'plugin' ? (misspeltHook(component) ?? faultyCommand(component.commands ?? {})) : undefined;
  return inPlugin ?? faultySetting((component.config ?? {}) as ConfigSchema);
}

function faultySetting(schema: ConfigSchema): string | undefined {
  for (const [name, setting] of settingsIn(schema)) {
    if (!isKnownFormat(setting)) return `its setting ${name} has an unknown format, ${setting.format}`;
    if (typeof setting.default === 'function') return `the default of its setting ${name} is not plain data`;
  }
  return undefined;
}

function faultyCommand(commands: object): string | undefined {
  const isWhole = (command?: PluginCommand): boolean =>
    typeof command?.run === 'function' && typeof command.description === 'string';
  const [name] = Object.entries(commands).find(([, command]) => !isWhole(command)) ?? [];
  return name && `its command \`${name}\` needs a \`description\` and a \`run\` function`;
}

/** Finds a method whose name is a typo of a hook that the plugin lacks. Such a method would never be called. */
function misspeltHook(plugin: object): string | undefined {
  const { parts } = SHAPES.plugin;
  const absent = Object.keys(parts).filter((part) => parts[part] === 'function' && !(part in plugin));
  const letters = (word: string): string => [...word.toLowerCase()].sort().join('');
  for (const [name, value] of Object.entries(plugin)) {
    if (typeof value !== 'function' || name in parts) continue;
    const hook = absent.find((part) => letters(part) === letters(name) || `${part}s` === name);
    if (hook) return `it has a method \`${name}\`, which is never called. Did you mean \`${hook}\`?`;
  }
  return undefined;
}

import { closest } from './closest.js';
import { GENERAL_KEYS, type Keys, PLUGIN_KEYS, PLUGIN_LIST_KEYS, ROLE_KEYS, SITE_KEYS } from './schema.js';
import type { FeatureKeys, GeneralSection, SiteSection } from './sections.js';
import { type Layer, problem } from './setting.js';
import type { Setting } from './settings.js';
import { Table } from './Table.js';
import { Values } from './Values.js';

const NUMBER = /\.\d+\./;

const CORE_KEYS = {
  general: GENERAL_KEYS,
  pluginList: PLUGIN_LIST_KEYS,
  plugin: PLUGIN_KEYS,
  roles: ROLE_KEYS,
  site: SITE_KEYS,
};

export type FileKind = keyof typeof CORE_KEYS;

export const FILE_NAMES: Record<FileKind, string> = {
  general: 'jspider.properties',
  pluginList: 'plugin.properties',
  plugin: 'plugins/NAME.properties',
  roles: 'sites.properties',
  site: 'sites/NAME.properties',
};

const KINDS = Object.keys(FILE_NAMES) as FileKind[];

/** The entry of `keys` that a key falls under, with its number folded into `N` and its free name into `*`. */
function entryFor(keys: Keys, key: string): string | undefined {
  if (/\.(spider|parser|plugin)\.N\./.test(key)) return undefined;
  const numbered = key.replace(NUMBER, '.N.');
  const words = numbered.split('.', 8);
  const groups = words.map((_, length) => `${words.slice(0, length).join('.')}.`).filter((group) => group !== numbered);
  return [numbered, ...groups.map((group) => `${group}*`)].find((form) => Object.hasOwn(keys, form));
}

/** The keys of each kind of file: the core's, and those of the features. */
export class Catalog {
  readonly keys: Record<FileKind, Keys>;
  readonly generalSections: GeneralSection[];
  readonly siteSections: SiteSection[];
  readonly #tables: Partial<Record<FileKind, Table>> = {};

  constructor(features: FeatureKeys[]) {
    this.generalSections = features.flatMap(({ general }) => general ?? []);
    this.siteSections = features.flatMap(({ site }) => site ?? []);
    this.keys = {
      ...CORE_KEYS,
      general: Object.assign({}, GENERAL_KEYS, ...this.generalSections.map(({ keys }) => keys)),
      site: Object.assign({}, SITE_KEYS, ...this.siteSections.map(({ keys }) => keys)),
    };
  }

  /** The kind of file that a key belongs in. */
  kindOf(key: string): FileKind | undefined {
    return KINDS.find((kind) => entryFor(this.keys[kind], key));
  }

  table(kind: FileKind): Table {
    this.#tables[kind] ??= new Table(this.keys[kind]);
    return this.#tables[kind];
  }

  /** Checks the layers of one kind of file. */
  read<Kind extends FileKind>(kind: Kind, layers: Layer[]): Values<(typeof CORE_KEYS)[Kind] & Keys> {
    const keys = this.keys[kind];
    const given = layers.flat().map((setting): [string, Setting] => {
      const entry = entryFor(keys, setting.key);
      if (!entry) throw this.unknownKey(setting, [kind]);
      return [entry, setting];
    });
    return new Values(keys as (typeof CORE_KEYS)[Kind] & Keys, this.table(kind), given);
  }

  /** Says in which file the key belongs, or which key was likely meant, first among those of the `expected` files. */
  unknownKey(setting: Setting, expected: FileKind[]): Error {
    const { key } = setting;
    const home = this.kindOf(key);
    if (home) return problem(setting, `${key} belongs in ${FILE_NAMES[home]}.`);
    const words = key.split('.');
    const spelled = (kind: FileKind): string[] =>
      Object.keys(this.keys[kind]).map((name) =>
        name
          .replace('.N.', NUMBER.exec(key)?.[0] ?? '.1.')
          .replace('*', () => words.slice(name.split('.').length - 1).join('.') || '<name>'),
      );
    const likely = closest(key, expected.flatMap(spelled)) ?? closest(key, KINDS.flatMap(spelled));
    return problem(setting, `unknown key ${key}. ${likely ? `Did you mean ${likely}?` : 'See docs/configuration.md.'}`);
  }
}

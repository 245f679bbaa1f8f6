import { basename } from 'node:path';
import { ConfigError } from '../api/errors.js';
import { Folders, findFolder, MAIN_FILE } from './Folders.js';
import { fingerprintsOf } from './fingerprints.js';
import { engineSettingsOf, storageOf } from './generalSettings.js';
import { foldRules, namesInAll } from './lists.js';
import { sortOverrides } from './overrides.js';
import { pluginSettings } from './pluginSpecs.js';
import { SiteTable } from './SiteTable.js';
import { GENERAL_KEYS } from './schema.js';
import type { Settings, SiteSettings } from './settings.js';
import { Values } from './Values.js';

export interface ResolveRequest {
  /** The `-D` pairs. */
  overrides?: Record<string, string>;
  /** The `--plugin` names and files. */
  plugins?: string[];
}

/** A folder of property files. They are read anew for each crawl. */
export class PropertiesConfiguration {
  /** The shipped name, or the folder's last name. */
  readonly name: string;
  readonly #folder: string;

  /** Takes a folder that holds `jspider.properties`, else the name of a shipped one. */
  constructor(dirOrName: string = 'default') {
    this.#folder = findFolder(dirOrName, process.cwd());
    this.name = basename(this.#folder);
  }

  /** @internal Reads and checks the files. Throws a ConfigError that names file, line and the likely fix. */
  resolve({ overrides: pairs = {}, plugins = [] }: ResolveRequest = {}): Settings {
    const folders = new Folders(this.#folder);
    const overrides = sortOverrides(pairs);
    const warnings = new Set<string>();
    const layers = [...folders.layers(MAIN_FILE), overrides.general];
    const values = new Values(GENERAL_KEYS, layers);
    const general = { ...engineSettingsOf(values), rules: foldRules(layers, 'jspider', warnings) };
    const recipients = values.setting('jspider.credentials.hosts');
    const sites = new SiteTable(folders, overrides, values.get('jspider.userAgent'), recipients, warnings);
    if (general.clusterUrl !== null && [...sites.logins.values()].some(({ form }) => form)) {
      throw new ConfigError(
        "site.login.url does not work in a cluster, whose nodes would end each other's sessions. Log in with a " +
          'browser, and give every node its cookies with --cookies.',
      );
    }
    const variants = [...sites.variants.values()];
    const renders = variants.some(({ render }) => render.mode !== 'never');
    if (!renders && variants.some(({ render }) => render.wait || render.click || render.scroll)) {
      warnings.add('site.render.wait, .click and .scroll have no effect without --render (site.render).');
    }
    return {
      name: this.name,
      folders: folders.paths,
      ...general,
      credentials: sites.credentials,
      hasCredentials: sites.hasCredentials,
      strippedParams: namesInAll(layers, 'jspider.params.strip'),
      ...pluginSettings(folders, overrides.pluginList, plugins, warnings),
      pluginOverrides: overrides.plugins,
      renders,
      siteComponents: {
        rules: variants.flatMap(({ rules }) => [...rules.spider, ...rules.parser]),
        throttles: variants.map(({ throttle }) => throttle),
      },
      site: (query): SiteSettings => sites.site(query),
      ...fingerprintsOf(general, sites),
      warnings: [...folders.warnings(), ...warnings],
    };
  }
}

/** Where a command that only reads a crawl finds it. */
export function storageSettings(overrides: Record<string, string>): Settings['storage'] {
  return storageOf(new Values(GENERAL_KEYS, [sortOverrides(overrides).general]));
}

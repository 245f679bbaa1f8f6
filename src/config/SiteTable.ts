import { isCredentialHeader } from '../model/headers.js';
import type { Catalog } from './Catalog.js';
import { suggest } from './closest.js';
import { type Folders, isShipped } from './Folders.js';
import type { General } from './generalSettings.js';
import { bestEntry, type HostEntry, hostEntry, hostsTest } from './hosts.js';
import type { Keys } from './schema.js';
import type { OneSite, SiteSection } from './sections.js';
import { type Layer, problem, quoted } from './setting.js';
import type { Setting, SharedCredentials, SiteQuery, SiteSettings } from './settings.js';
import { isCredential, type OpenSettings, openSettingsOf, secretsOf } from './siteSettings.js';
import type { Values } from './Values.js';

type Role = 'base' | 'default';
const ROLES: Role[] = ['base', 'default'];

/** Any other key of `sites.properties` is a host. */
function isRoleKey(catalog: Catalog, { key }: Setting): boolean {
  return /^jspider\.\w+\.\w+\./i.test(key) || catalog.kindOf(key) !== undefined;
}

function variantKey(role: Role, preset: string | undefined, host: string | undefined): string {
  return JSON.stringify([role, preset, host]);
}

/**
 * The settings of every site. From the bottom, the layers are: the preset (a host's file in a shipped folder, which
 * only changes defaults), the role's file, the host's file, and `-D`.
 */
export class SiteTable {
  /** The settings for each way in which files can combine. */
  readonly variants = new Map<string, OpenSettings>();
  readonly hosts: HostEntry[];
  readonly credentials: SharedCredentials;
  readonly #presets: HostEntry[];
  readonly #roles: Record<Role, string>;
  readonly #files = new Map<string | undefined, Layer[]>();
  readonly #read = (layers: Layer[]): Values<Keys> => this.catalog.read('site', layers);

  constructor(
    private readonly catalog: Catalog,
    private readonly folders: Folders,
    private readonly overrides: { roles: Layer; site: Layer },
    general: General,
    warnings: Set<string>,
  ) {
    const lines = folders.layers('sites.properties').flat();
    const roles = catalog.read('roles', [lines.filter((line) => isRoleKey(catalog, line)), overrides.roles]);
    const fileOf = (role: Role): string => {
      const key = `jspider.site.config.${role}` as const;
      return this.#nameIn(roles.setting(key)) ?? roles.get(key);
    };
    this.#roles = { base: fileOf('base'), default: fileOf('default') };
    const entries = lines.filter((line) => !isRoleKey(catalog, line)).map(hostEntry);
    this.#presets = entries.filter(({ file }) => isShipped(file.folder));
    this.hosts = entries.filter((entry) => !this.#presets.includes(entry));

    this.#refuseCredentialsForAll();
    this.credentials = this.#sharedCredentials(general.setting('jspider.credentials.hosts'));
    const userAgent = general.get('jspider.userAgent');
    const namesOf = (list: HostEntry[]): Set<string | undefined> =>
      new Set([undefined, ...list.map(({ file }) => this.#nameIn(file))]);
    const [presets, hosts] = [namesOf(this.#presets), namesOf(this.hosts)];
    for (const role of ROLES) {
      for (const preset of presets) {
        for (const host of hosts) {
          const layers = this.#layers(preset, this.#roles[role], host).concat([overrides.site]);
          const ofHost = { hostLayers: this.#layers(host), hostHasBaseFile: host === this.#roles.base };
          const variant = { isBase: role === 'base', layers, ...ofHost, overrides: overrides.site, read: this.#read };
          this.variants.set(variantKey(role, preset, host), openSettingsOf(catalog, variant, userAgent, warnings));
          secretsOf(catalog, layers);
        }
      }
    }
    for (const name of folders.namesIn('sites')) {
      if (this.#files.has(name) || !folders.hasOwn(`sites/${name}.properties`)) continue;
      warnings.add(`sites/${name}.properties is not used: no line of sites.properties names it.`);
    }
  }

  get hasCredentials(): boolean {
    return [...this.#files.values(), [this.overrides.site]].flat(2).some(isCredential);
  }

  site({ origin, baseSite, typed, spansSites }: SiteQuery): SiteSettings {
    const url = new URL(origin);
    const [preset, host] = [this.#presets, this.hosts].map((entries) => bestEntry(entries, url)?.file.value);
    const variant = variantKey(baseSite ? 'base' : 'default', preset, host);
    const open = this.variants.get(variant) as OpenSettings;
    // What the base role's file holds is meant for the origin that was typed, wherever that redirects to.
    const forOthers = baseSite || this.#roles.default === this.#roles.base ? undefined : this.#roles.default;
    const isRecipient = this.credentials.isNamed?.(url) ?? !spansSites;
    const shared = (layer: Layer): Layer => (isRecipient ? layer : layer.filter((setting) => !isCredential(setting)));
    const ofRole = host === this.#roles.base ? [] : this.#layers(this.#roles.base);
    const layers = typed
      ? [...ofRole.map(shared), ...this.#layers(host), shared(this.overrides.site)]
      : this.#layers(forOthers, host);
    const secrets = secretsOf(this.catalog, layers);
    const one = { url, isBase: baseSite, isRecipient, headers: secrets.headers, layers, read: this.#read };
    return { ...open, ...secrets, valuesOf: this.#fitted(open, one) };
  }

  /** The variant's own function, unless a section has another value for this site. */
  #fitted(open: OpenSettings, site: OneSite<Keys>): SiteSettings['valuesOf'] {
    let { valuesOf } = open;
    for (const section of this.catalog.siteSections) {
      if (!section.forSite) continue;
      const [others, value] = [valuesOf, section.forSite(open.valuesOf(section), site)];
      if (value === open.valuesOf(section)) continue;
      valuesOf = <T>(asked: SiteSection<Keys, T>): T => (asked === section ? (value as T) : others(asked));
    }
    return valuesOf;
  }

  #sharedCredentials(recipients: Setting | undefined): SharedCredentials {
    const layers = [...this.#layers(this.#roles.base), this.overrides.site];
    const { headers, auth } = secretsOf(this.catalog, layers);
    const keys = Object.keys(headers)
      .filter(isCredentialHeader)
      .map((name) => `site.header.${name}`);
    return {
      keys: auth ? [...keys, 'site.auth.*'] : keys,
      ofFeatures: this.catalog.siteSections.flatMap(({ credentials }) => credentials?.sharedIn(layers) ?? []),
      isNamed: recipients ? hostsTest(recipients) : null,
    };
  }

  #nameIn(setting: Setting | undefined): string | undefined {
    if (!setting || this.#layers(setting.value).length > 0) return setting?.value;
    const advice = suggest(setting.value, this.folders.namesIn('sites'));
    throw problem(
      setting,
      `${setting.key} is ${quoted(setting)}, but there is no sites/${setting.value}.properties. ${advice}`,
    );
  }

  /** A file that is named twice counts once, in its topmost place. */
  #layers(...names: (string | undefined)[]): Layer[] {
    return names.flatMap((name, index) => {
      if (name === undefined || names.includes(name, index + 1)) return [];
      if (!this.#files.has(name)) this.#files.set(name, this.folders.layers(`sites/${name}.properties`));
      return this.#files.get(name) as Layer[];
    });
  }

  #refuseCredentialsForAll(): void {
    if (this.#roles.default === this.#roles.base) return;
    const secret = this.#layers(this.#roles.default)
      .flat()
      .find(
        (setting) =>
          setting.value !== '' &&
          (isCredential(setting) ||
            this.catalog.siteSections.some(({ credentials }) => credentials?.isKey(setting.key))),
      );
    if (secret) {
      throw problem(secret, `${secret.key} would go to every other site. Put it in the base site's file, or a host's.`);
    }
  }
}

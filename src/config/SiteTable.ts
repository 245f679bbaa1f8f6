import { shareDomain } from '../model/domains.js';
import { isCredentialHeader } from '../model/headers.js';
import type { Catalog } from './Catalog.js';
import { suggest } from './closest.js';
import { type Folders, isShipped } from './Folders.js';
import type { General } from './generalSettings.js';
import { bestEntry, type HostEntry, hostEntry, hostsTest } from './hosts.js';
import { hasCookie, loginOf } from './loginSettings.js';
import { type Layer, lastOf, problem, quoted } from './setting.js';
import type { LoginSettings, Setting, SharedCredentials, SiteQuery, SiteSettings } from './settings.js';
import { isCredential, type OpenSettings, openSettingsOf, secretsOf } from './siteSettings.js';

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
  /** The login of each variant that has one. */
  readonly logins = new Map<string, LoginSettings>();
  readonly hosts: HostEntry[];
  readonly credentials: SharedCredentials;
  readonly #presets: HostEntry[];
  readonly #roles: Record<Role, string>;
  readonly #files = new Map<string | undefined, Layer[]>();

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
          this.variants.set(variantKey(role, preset, host), openSettingsOf(catalog, layers, userAgent, warnings));
          secretsOf(this.catalog, layers);
          const login = role === 'base' ? loginOf(this.catalog, layers) : this.#loginOfHost(host);
          const isHosts = lastOf(this.#layers(host), 'site.login.url') !== undefined;
          if (login) this.logins.set(variantKey(role, preset, host), { ...login, isHosts });
        }
      }
    }
    for (const name of folders.namesIn('sites')) {
      if (this.#files.has(name) || !folders.hasOwn(`sites/${name}.properties`)) continue;
      warnings.add(`sites/${name}.properties is not used: no line of sites.properties names it.`);
    }
  }

  get hasCredentials(): boolean {
    return this.logins.size > 0 || [...this.#files.values(), [this.overrides.site]].flat(2).some(isCredential);
  }

  site({ origin, baseSite, typed, amongStrangers }: SiteQuery): SiteSettings {
    const url = new URL(origin);
    const [preset, host] = [this.#presets, this.hosts].map((entries) => bestEntry(entries, url)?.file.value);
    const variant = variantKey(baseSite ? 'base' : 'default', preset, host);
    const open = this.variants.get(variant) as OpenSettings;
    // What the base role's file holds is meant for the origin that was typed, wherever that redirects to.
    const forOthers = baseSite || this.#roles.default === this.#roles.base ? undefined : this.#roles.default;
    const isRecipient = this.credentials.isNamed?.(url) ?? !amongStrangers;
    const shared = (layer: Layer): Layer => (isRecipient ? layer : layer.filter((setting) => !isCredential(setting)));
    const ofRole = host === this.#roles.base ? [] : this.#layers(this.#roles.base);
    const layers = typed
      ? [...ofRole.map(shared), ...this.#layers(host), shared(this.overrides.site)]
      : this.#layers(forOthers, host);
    const secrets = secretsOf(this.catalog, layers);
    // A password goes to its form's origin and a cookie to its domain, so these serve every origin of the base site.
    const login = this.logins.get(variant) ?? (hasCookie(secrets.headers) ? loginOf(this.catalog, layers, true) : null);
    const page = login?.form && !login.isHosts ? URL.parse(login.form.url) : undefined;
    const isOthers =
      page !== undefined && baseSite && !isRecipient && !(page && shareDomain(page.hostname, url.hostname));
    return { ...open, ...secrets, login: login && isOthers ? { ...login, form: null, check: null } : login };
  }

  #sharedCredentials(recipients: Setting | undefined): SharedCredentials {
    const layers = [...this.#layers(this.#roles.base), this.overrides.site];
    const { headers, auth } = secretsOf(this.catalog, layers);
    const keys = Object.keys(headers)
      .filter(isCredentialHeader)
      .map((name) => `site.header.${name}`);
    return {
      keys: auth ? [...keys, 'site.auth.*'] : keys,
      loginUrl: lastOf(layers, 'site.login.url')?.value || null,
      isNamed: recipients ? hostsTest(recipients) : null,
    };
  }

  /** Of `-D`, another site gets only the cookie file. */
  #loginOfHost(host: string | undefined): LoginSettings | null {
    const cookieFile = this.overrides.site.filter(({ key }) => key === 'site.cookies.file');
    const layers = this.#layers(host);
    const url = lastOf(layers, 'site.login.url');
    if (url?.value.startsWith('/') && host !== this.#roles.base) {
      throw problem(
        url,
        `${url.key} is a path, which stands for one at the base URL. In a host's file, write the whole URL.`,
      );
    }
    const refusesCookies = lastOf(layers, 'site.cookies.use')?.value.toLowerCase() === 'false';
    return loginOf(this.catalog, refusesCookies ? layers : [cookieFile, ...layers]);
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
          setting.value !== '' && (isCredential(setting) || /^site\.(login\.|cookies\.file$)/i.test(setting.key)),
      );
    if (secret) {
      throw problem(secret, `${secret.key} would go to every other site. Put it in the base site's file, or a host's.`);
    }
  }
}

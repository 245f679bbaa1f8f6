import { realpathSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Engine, EngineOptions, MapOptions, MappedLink, RunOptions } from '../../api/engine.js';
import { ConfigError } from '../../api/errors.js';
import type { Summary } from '../../api/events.js';
import { type GetOptions, type PageContent, PageError } from '../../api/get.js';
import { Components } from '../../config/components/Components.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { startingPoint, webStart } from '../../config/sites/startingPoint.js';
import { Commons } from '../../engine/Commons.js';
import { checkOptions, JSPIDER_OPTIONS } from '../../engine/checkArguments.js';
import { PageClient, type PageSetup } from '../../engine/PageClient.js';
import { asText, NO_LOG } from '../../engine/planning.js';
import { loadPlugins } from '../../engine/plugins/loadPlugins.js';
import { guessTextMime, mimeOf, sniffMime } from '../../model/body/mediaTypes.js';
import { basicAuthorization } from '../../model/headers.js';
import { Recent } from '../../model/Recent.js';
import { fragmentOf, originOf } from '../../model/url/target.js';
import { isPublicHost } from '../../spiders/addresses.js';
import { FEATURES } from '../listedFeatures.js';
import { WORDING } from '../wording.js';
import { configurationOf, sharedBy } from './configurations.js';
import { CRAWL_FLAGS, type Flags, flagKeys, formatKeys, REQUEST_FLAGS, RULES } from './flags.js';
import { guardedStart } from './guardedStart.js';
import { asLocal, folderOf, LOCAL_FOLDER } from './localLinks.js';
import { CONTENT_PLUGINS } from './pageContent.js';
import { readPage } from './readPage.js';

type Overrides = Record<string, string>;

/** A stranger cannot add --render, and expects any page to be read. */
const RENDERS_IF_IT_CAN = { 'site.render': 'unfilled', 'jspider.render.optional': true };
const MOST_SETUPS = 64;
const POST_DEADLINE_MS = 10_000;
/** How many pages `getEach` may have under way or waiting for its caller. */
const MOST_AHEAD = 16;
const GET_OPTIONS = [...REQUEST_FLAGS, ...'formats mainContent select omit actions overrides as log signal'.split(' ')];
const NO_REQUESTS = { 'site.robotstxt.fetch': false, 'site.render': 'never', 'jspider.privateAddresses.allow': true };
const PRIVATE = 'it is at a private address, which only jspider.privateAddresses.allow opens';

export class SharedEngine implements Engine {
  readonly #setups = new Recent<Promise<PageSetup>>(MOST_SETUPS);

  /** `isBrief` is for a process that reads a few pages and ends. */
  static async open(options: EngineOptions, isBrief: boolean = false): Promise<SharedEngine> {
    checkOptions('openEngine()', options, ['configuration', 'overrides', 'log', 'guarded']);
    const { log = NO_LOG, guarded = false } = options;
    const configuration = configurationOf(options.configuration);
    const overrides = asText({ ...(guarded && RENDERS_IF_IT_CAN), ...options.overrides });
    const settings = configuration.resolve({ overrides });
    const { keys, ofFeatures } = settings.credentials;
    if (guarded && keys.length + ofFeatures.length > 0) {
      throw new ConfigError(
        "The configured credentials would go to any site that a caller names. Put them in their host's own file, in a configuration folder.",
      );
    }
    const commons = new Commons(settings, await Components.load(settings), log, isBrief);
    return new SharedEngine(settings, configuration, overrides, guarded, commons);
  }

  private constructor(
    readonly settings: Settings,
    private readonly configuration: Configuration,
    private readonly overrides: Overrides,
    private readonly isGuarded: boolean,
    private readonly commons: Commons,
  ) {}

  async get(url: string | URL, options: GetOptions = {}): Promise<PageContent> {
    const setup = await this.#setupFor(options);
    const typed = this.#typed(url);
    const client = await PageClient.open(typed, setup, { as: folderOf(typed, options.as) }, options.log ?? NO_LOG);
    try {
      return await this.#read(typed, client, options, 'Set the option `render`.');
    } finally {
      await client.close();
    }
  }

  /** For the command: gives each page or its error, in order. Sites are asked side by side, and a site's pages share its cookies. */
  async *getEach(urls: string[], options: GetOptions): AsyncIterable<PageContent | Error> {
    const overrides = this.#pageKeys(options);
    const typed = urls.map((url) => this.#typed(url));
    const starts = typed.map((url) => startingPoint(url, options.as));
    const onWeb = starts.flatMap(({ url, mount }) => (mount ? [] : url));
    const setup = await this.#load(
      sharedBy(onWeb, this.configuration, { ...this.overrides, ...this.#ownKeys(options) }),
      overrides,
    );
    const sites = new Map<string, { client: Promise<PageClient>; last: Promise<unknown> }>();
    const begin = (index: number): Promise<PageContent | Error> => {
      const { url, mount, auth } = starts[index];
      const key = JSON.stringify([originOf(url), mount, auth]);
      const site = sites.get(key) ?? {
        client: PageClient.open(typed[index], setup, { as: folderOf(typed[index], options.as) }, options.log ?? NO_LOG),
        last: Promise.resolve(),
      };
      const reading = Promise.all([site.client, site.last]).then(([client]) =>
        this.#read(typed[index], client, options, 'Add --render.'),
      );
      const result = reading.catch((error: Error) => error);
      sites.set(key, { ...site, last: result });
      return result;
    };

    const ahead = typed.slice(0, MOST_AHEAD).map((_, index) => begin(index));
    try {
      for (let next = ahead.length; ahead.length > 0; next++) {
        yield await (ahead.shift() as Promise<PageContent | Error>);
        if (next < typed.length) ahead.push(begin(next));
      }
    } finally {
      await Promise.allSettled([...sites.values()].map(async ({ client }) => (await client).close()));
    }
  }

  async parse(...[{ bytes, name, type }, options = {}]: Parameters<Engine['parse']>): Promise<PageContent> {
    const setup = await this.#setupFor({ ...options, overrides: NO_REQUESTS });
    const local = `${LOCAL_FOLDER}${encodeURIComponent(Buffer.from(name).toString())}`;
    const url = options.as === undefined ? local : webStart(options.as, '--as').url;
    const stated = mimeOf(type)?.replace('application/octet-stream', '');
    const { lookup } = await import('mrmime');
    const start = Buffer.from(bytes.subarray(0, 1024));
    const mime = stated || lookup(extname(name)) || sniffMime(start) || (extname(name) ? null : guessTextMime(start));
    const given = { bytes, mime, headers: stated && type ? { 'content-type': type } : ({} as Overrides) };
    const client = await PageClient.open(url, setup, {}, NO_LOG);
    try {
      return {
        ...asLocal(await readPage(url, { client, signal: options.signal, log: NO_LOG, advice: '' }, given)),
        url: url === local ? name : url,
      };
    } catch (error) {
      throw error instanceof PageError ? new PageError(name, error.reason, error.cause) : error;
    } finally {
      await client.close();
    }
  }

  async map(url: string | URL, options: MapOptions = {}): Promise<MappedLink[]> {
    const { mapSite } = await import('./mapSite.js');
    return mapSite(options, (run) => this.#run(url, run, true));
  }

  run(url: string | URL, options: RunOptions = {}): Promise<Summary> {
    return this.#run(url, options, false);
  }

  /** Throws what `run` would for these options. */
  async check(options: RunOptions): Promise<void> {
    const overrides = { ...this.overrides, ...this.#ownKeys(options) };
    const settings = configurationOf(options.configuration ?? this.configuration).resolve({
      overrides,
      plugins: CONTENT_PLUGINS,
    });
    await Promise.all([Components.load(settings), loadPlugins(settings, [])]);
  }

  /** Only for a quick answer: each connection is checked again as it is made. */
  async refusePrivate(url: string): Promise<void> {
    if (!this.isGuarded || this.settings.allowPrivateAddresses) return;
    const start = webStart(url, 'The URL').url;
    if (!(await isPublicHost(new URL(start).hostname))) throw new PageError(start, PRIVATE, 'private');
  }

  /** Sends JSON once, under the guard on private addresses, and follows no redirect. Resolves to whether it got a 2xx. */
  async post(target: string, body: string, headers: Record<string, string>): Promise<boolean> {
    const { url, auth } = webStart(target, 'The URL');
    const { proxy, allowPrivateAddresses } = this.settings;
    const fetcher = this.commons.fetcherFor({
      mount: null,
      proxy,
      publicOnly: this.isGuarded && !allowPrivateAddresses,
      wantedTypes: [],
      checkedTypes: [],
      headers: [],
      bodiesDir: null,
    });
    const secretHeaders: Overrides = auth ? { Authorization: basicAuthorization(auth.user, auth.password) } : {};
    const site = { ...this.commons.siteFor(originOf(url)).profile, secretHeaders, deadline: POST_DEADLINE_MS };
    const all = { 'Content-Type': 'application/json', ...headers };
    const result = await fetcher.fetch({ url, method: 'POST', body, headers: all, site, read: 'none' });
    return 'status' in result && result.status < 300;
  }

  close(): Promise<void> {
    return this.commons.close();
  }

  async #run(url: string | URL, all: RunOptions, isTemporary: boolean): Promise<Summary> {
    checkOptions('run()', all, [
      ...JSPIDER_OPTIONS,
      ...CRAWL_FLAGS,
      'within',
      'configuration',
      'signal',
      'finishSignal',
    ]);
    const typed = this.#typed(url);
    // A list goes on without its private URLs.
    if (!all.overrides?.['jspider.input.urls']) await this.refusePrivate(typed);
    const run = isTemporary
      ? (await import('./runTemporaryCrawl.js')).runTemporaryCrawl
      : (await import('./runCrawl.js')).runCrawl;
    const options = Object.fromEntries(Object.entries(all).filter(([name]) => JSPIDER_OPTIONS.includes(name)));
    const overrides = { ...this.overrides, ...this.#ownKeys(all) };
    const configuration = this.#guard(configurationOf(all.configuration ?? this.configuration));
    return run(
      typed,
      configuration,
      { ...options, overrides },
      { signal: all.signal, finishSignal: all.finishSignal, commons: this.commons },
    );
  }

  async #read(
    typed: string,
    client: PageClient,
    { signal, as, render, log = NO_LOG }: GetOptions,
    howToRender: string,
  ): Promise<PageContent> {
    const { url, mount } = startingPoint(typed, folderOf(typed, as));
    const isLocal = mount !== null && as === undefined;
    const noBrowser =
      render === false ? 'The request allows no browser.' : 'That needs Chromium or Chrome on this machine.';
    const advice = this.isGuarded ? noBrowser : howToRender;
    try {
      const warn = (message: string): void => log.warn(isLocal ? message.replaceAll(url, () => typed) : message);
      const page = await readPage(mount ? url : url + fragmentOf(typed), { client, signal, log: { warn }, advice });
      return isLocal ? { ...asLocal(page), url: pathToFileURL(typed).href } : page;
    } catch (error) {
      if (!(error instanceof PageError)) throw error;
      const reason = error.cause === 'private' && this.isGuarded ? PRIVATE : error.reason;
      throw new PageError(isLocal ? typed : error.url, reason, error.cause, error.page);
    }
  }

  /** A guarded engine's URL has its scheme, and is never taken for a file. A link to a file gives way to the file. */
  #typed(url: string | URL): string {
    const text = String(url).trim();
    if (this.isGuarded) {
      const { url: start } = guardedStart(text);
      return /^https?:\/\//i.test(text) ? text : start;
    }
    return startingPoint(text).mount ? realpathSync(/^file:/i.test(text) ? fileURLToPath(text) : text) : text;
  }

  #ownKeys(options: Flags & Pick<GetOptions, 'overrides'>, more: Overrides = {}): Overrides {
    const keys = {
      ...flagKeys(options, { ...ruleKeysIn(this.overrides), ...asText(options.overrides ?? {}) }),
      ...more,
    };
    const reads = ([key, value]: [string, string]): boolean =>
      value.includes('${env:') && value !== this.overrides[key];
    if (this.isGuarded && Object.entries(keys).some(reads)) throw new ConfigError('No option may hold "${env:".');
    return keys;
  }

  #pageKeys(options: GetOptions): Overrides {
    checkOptions('get()', options, GET_OPTIONS);
    // One page has no kind to learn from.
    const render = options.render === true ? 'always' : options.render;
    const own = this.#ownKeys({ ...options, render }, formatKeys(options));
    return { ...this.overrides, ...own, 'plugin.formats.anyText': 'true' };
  }

  #setupFor(options: GetOptions): Promise<PageSetup> {
    const overrides = this.#pageKeys(options);
    return this.#setups.get(JSON.stringify(overrides), () => this.#load(this.configuration, overrides));
  }

  #guard(configuration: Configuration): Configuration {
    return { resolve: (request) => configuration.resolve({ ...request, isGuarded: this.isGuarded }) };
  }

  async #load(configuration: Configuration, overrides: Overrides): Promise<PageSetup> {
    const request = { overrides, plugins: CONTENT_PLUGINS, isTemporary: true, isOneStart: true };
    const all = this.#guard(configuration).resolve(request);
    const settings = {
      ...all,
      plugins: all.plugins.filter(({ className }) => CONTENT_PLUGINS.includes(className.value)),
      pluginOverrides: all.pluginOverrides.filter(({ key }) => CONTENT_PLUGINS.includes(key.split('.')[1])),
    };
    const [components, plugins] = await Promise.all([Components.load(settings), loadPlugins(settings, [])]);
    return { settings, components, plugins, features: FEATURES, wording: WORDING, commons: this.commons };
  }
}

/** Further rules are numbered after these. */
function ruleKeysIn(overrides: Overrides): Overrides {
  return Object.fromEntries(Object.entries(overrides).filter(([key]) => key.startsWith(RULES)));
}

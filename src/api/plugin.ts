import type { Events, SpiderEvent } from './events.js';
import type { FollowOptions, Page } from './page.js';
import type { Crawl, Resource } from './records.js';
import type { ConfigSchema, UntypedConfig } from './schema.js';

/** Writes to standard error on the command line. Control characters are made visible. */
export interface Log {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

export type Verbosity = 'quiet' | 'normal' | 'verbose';

export type Print = (texts: Iterable<string> | AsyncIterable<string>) => void | Promise<void>;

export type Chunk = string | Uint8Array;

/**
 * A plugin's files. A name is relative to the output folder, or absolute. Folders are made as needed, and a file
 * that jspider did not write is refused. `--fresh` removes these files, but for those written with `keep`.
 */
export interface Output {
  /** Replaces the file atomically, and resolves to its path. */
  write(
    name: string,
    content: Chunk | Iterable<Chunk> | AsyncIterable<Chunk>,
    options?: { keep?: boolean },
  ): Promise<string>;
  /** Returns the path of a file that the plugin will write by itself. */
  claim(name: string, options?: { keep?: boolean }): string;
  remove(name: string): void;
  /** The paths that this plugin has written, in any run. */
  list(): string[];
}

export interface SeedOptions extends FollowOptions {
  /** As `checkOnly`, for a request that is meant to fail. If it does, the crawl's counts and resources leave it out. */
  probe?: boolean;
}

export interface PluginContext<Config = UntypedConfig> {
  readonly config: Config;
  /** The configuration's folder, then each one that it extends. */
  readonly configDirs: readonly string[];
  readonly outDir: string;
  readonly output: Output;
  readonly log: Log;
  /** For results. On the command line it writes to standard output, even when quiet. */
  readonly print: Print;
  readonly verbosity: Verbosity;
  readonly crawl: Crawl;
  /** Whether this process carries on an unfinished run. */
  readonly resumed: boolean;
  /** Changes with the plugin's code and settings, and with jspider's. What `finish` kept under another is out of date. */
  readonly fingerprint: string;
  /** A check failed: the run exits 1. */
  fail(message: string): void;
  /** Whether something has gone wrong so far, so that the run will exit 3. */
  hasErrors(): Promise<boolean>;
  /** In `start`: adds a starting point. */
  follow(url: string, options?: SeedOptions): void;
  /** In `finish`: all that one call of `finish` emits replaces what the last one did, atomically. */
  emit(collection: string, record: object): void;
  /** Runs the plugin's `work` on a thinker. Input and result must survive a structured clone. */
  work<Result = unknown>(input: unknown): Promise<Result>;
  /**
   * For a plugin with `subrequests`: a function that replaces the crawl's passwords, cookies and tokens with `redacted`,
   * and returns the same buffer if it holds none. Undefined if the crawl has no secrets.
   */
  redactor(): Promise<((bytes: Buffer) => Buffer) | undefined>;
  /** Rebuilds this run's resource events from the store, through the plugin's filters. */
  storedEvents(): AsyncIterable<SpiderEvent>;
}

export interface CommandOption {
  /** As in `--port <n>` or `--json`. */
  flags: string;
  description: string;
}

export interface CommandContext {
  readonly args: string[];
  readonly options: Record<string, string | boolean | undefined>;
  /** A crawl for each `--out`, or the newest under `jspider-out`. They stay open until `run` settles. */
  readonly crawls: { outDir: string; crawl: Crawl }[];
  /** For a command that `crawlsItself`: the folders of `--out` that hold no crawl, and the settings of `-D`. */
  readonly emptyFolders: string[];
  readonly overrides: Record<string, string>;
  readonly log: Log;
  /** Writes to standard output, as fast as its reader takes it. */
  readonly print: Print;
  /** Aborted by Ctrl-C and SIGTERM. */
  readonly signal: AbortSignal;
  /** Opens the crawl in another output folder, until `run` settles. */
  open(outDir: string): Promise<{ outDir: string; crawl: Crawl }>;
  /** The command exits 1. A message is logged as an error. */
  fail(message?: string): void;
}

export interface PluginCommand {
  description: string;
  /** As in `<query>`. */
  arguments?: string;
  /** Whether a word that begins with `-` and is none of the options counts as an argument. */
  takesAnyText?: boolean;
  options?: CommandOption[];
  /** Whether, with these options, it needs no stored crawl. It then gets only those that `--out` names. */
  crawlsItself?(options: CommandContext['options']): boolean;
  run(context: CommandContext): void | Promise<void>;
}

export interface Plugin<Config = UntypedConfig> {
  name: string;
  config?: ConfigSchema;
  /** Checks the settings as a whole, before any request. What it throws is a configuration error. */
  validate?(config: Config): void;
  /** The media types that `think` sees, such as `text/css` or `image/*`. HTML unless given. */
  types?: string[] | ((config: Config) => string[]);
  /**
   * Whether these settings leave the plugin to find others. A trial crawl of the first page then runs with this plugin
   * alone, whose `finish` emits them to `NAME.settings`. They are saved in the output folder for the later runs.
   */
  learns?(config: Config): boolean;
  /** Whether `think` also sees pages that were followed with `checkOnly`, or of which media types. */
  seesCheckOnly?: boolean | string[];
  /** Whether `think` also sees final answers of 400 or more, with an empty body. Only `follow` counts on those. */
  seesErrors?: boolean;
  /** Also calls `think` for each sitemap, whatever its type. */
  seesSitemaps?: boolean;
  /** Keeps each response on disk, for `context.crawl.body(url)`. */
  bodies?: boolean;
  /**
   * Asks for content pages only: no views, forms, copies or listings. It names the collections that are to leave the
   * others out, or answers undefined for all pages. If every plugin that reads pages names some, most others are not fetched.
   */
  contentOnly?(config: Config): string[] | undefined;
  /** With `bodies`: also keeps all that rendered pages load, images and fonts too, for `context.crawl.subrequests()`. */
  subrequests?: boolean;
  /** In a crawl that renders: has a PNG taken of each page, which the `captures` records name as `{ url, file }`. */
  screenshots?: boolean;
  /** On a thinker thread, for each page that answered 2xx. It keeps no state between pages. */
  think?(page: Page, config: Config): void | Promise<void>;
  /** On a thinker thread, for each call of `context.work`. */
  work?(input: never, config: Config): unknown;
  /** Whether a URL that could not be fetched or read is a finding of this plugin, or of no use to it, and so no gap. */
  reports?(resource: Resource, config: Config): boolean;
  /** On the main thread, once. */
  listen?(events: Events, context: PluginContext<Config>): void | Promise<void>;
  /** Before the first fetch of each process. */
  start?(context: PluginContext<Config>): void | Promise<void>;
  /** Once per completed crawl, before SpideringSummary, in the order of the plugins. */
  finish?(context: PluginContext<Config>): void | Promise<void>;
  /** Reached as `jspider <plugin>`. */
  command?: PluginCommand;
  /** Reached as `jspider <plugin> <command>`. */
  commands?: Record<string, PluginCommand>;
}

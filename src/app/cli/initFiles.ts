import type { ConfigSchema } from '../../api/schema.js';
import { settingsIn } from '../../config/readConfig.js';
import type { Setting } from '../../config/settings.js';

// A setting that is commented out has no space after its #.

const escaped = (value: unknown): string =>
  String(value ?? '')
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n');

export const mainFile = (parent: string): string => `# This folder holds only what differs from the one that it extends.
# Remove the # before a setting to use it. Write each backslash twice. \${env:NAME} reads the environment.
jspider.extends=${escaped(parent)}

# Tell site owners who you are.
#jspider.userAgent=JSpider (+https://example.org/contact)

# Fetches at once, in all, and threads that parse.
#jspider.threads.spiders.count=64
#jspider.threads.thinkers.count=2

# Stop after this many URLs, or milliseconds.
#jspider.limit.pages=1000
#jspider.limit.time=600000

# Rules for every site. "jspider why <url>" tells what each one decided.
#jspider.rules.spider.1.class=Exclude
#jspider.rules.spider.1.config.pattern=(?i)\\\\.(zip|mp4)$
`;

export const PLUGIN_LIST = `# Each entry names a file in plugins/, and is added to those of the folder that this one extends.
jspider.plugin.1.config=titles
#jspider.plugin.2.config=statusbasedfilewriter
`;

export const HOSTS = `# Gives a host a file in sites/, which is laid over the file of its role.
# Write host, host:port, *.domain or a range such as 10.0.0.0/8.
# For example, with site.assets=true in sites/cdn.properties: cdn.example.org=cdn
`;

export const BASE_SITE = `# The site of the base URL.

# Fetches at once, and the least milliseconds between requests.
#site.threads.spiders.count=4
#site.throttle.config.interval=100

# The most links to follow from the base URL.
#site.depth.max=3

# Stay under the base URL's folder.
#site.rules.spider.1.class=OnlyDeeperInSite

# These go to the origin that you typed, and to no other.
#site.header.Accept-Language=en
#site.auth.user=me
#site.auth.password=\${env:SITE_PASSWORD}
`;

export const EXAMPLE_SETTINGS = `# The path is relative to this file.
plugin.class=./titles.mjs
#plugin.config.select=h1
`;

export const EXAMPLE_PLUGIN = `// An example plugin. After a crawl, "jspider export titles" prints what it found.
export default {
  name: 'titles',

  // Set in titles.properties, or with -D plugin.titles.select=h1
  config: {
    select: { format: 'selector', default: 'title', doc: 'What to read.' },
  },

  // Runs on a thinker thread, for each HTML page.
  think(page, config) {
    page.emit('titles', { url: page.url, title: page.select(config.select).first().text().trim() });
  },

  // Runs on the main thread.
  listen(events, context) {
    events.on('ResourceFetchError', ({ resource }) => context.log.warn(\`\${resource.url}: \${resource.reason}\`));
  },
};
`;

/** Each setting of a plugin, commented out, with its meaning and the value that it has now. */
export function pluginSettingsFile(name: string, schema: ConfigSchema, given: Map<string, Setting>): string {
  const entries = settingsIn(schema).map(([key, { doc, default: fallback, sensitive }]) => {
    const setting = sensitive ? undefined : given.get(key);
    const line = `#plugin.config.${key.replaceAll('*', 'NAME')}=${escaped(setting?.written ?? setting?.value ?? fallback)}\n`;
    return doc ? `# ${escaped(doc)}\n${line}` : line;
  });
  return [`# The settings of plugin ${name}.\n`, ...entries].join('\n');
}

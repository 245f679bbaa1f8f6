import { ConfigError } from '../../api/errors.js';
import type { CrawlOptions } from '../../api/options.js';
import type { Configuration } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { Recipients } from '../../config/sites/Recipients.js';
import { PropertiesConfiguration } from './PropertiesConfiguration.js';

export function configurationOf(given: CrawlOptions['configuration']): Configuration {
  if (given === undefined || typeof given === 'string') return new PropertiesConfiguration(given);
  if (typeof given?.resolve === 'function') return given as Configuration;
  throw new ConfigError('The option `configuration` is a folder, a shipped name, or what ConfigurationFactory gives.');
}

/** For URLs that are each fetched by themselves: who gets the credentials is settled here, for all of them. */
export function sharedBy(
  urls: string[],
  configuration: Configuration,
  overrides: Record<string, string>,
): Configuration {
  if (urls.length <= 1) return configuration;
  const recipients = new Recipients(configuration.resolve({ overrides }).credentials);
  for (const url of urls) recipients.add(url);
  recipients.check();
  return {
    resolve: (request): Settings => {
      const settings = configuration.resolve(request);
      const { credentials } = settings;
      return {
        ...settings,
        credentials: credentials.isNamed ? { ...credentials, keys: [], ofFeatures: [] } : credentials,
        site: (query) => settings.site({ ...query, spansSites: query.spansSites || recipients.spanSites }),
      };
    },
  };
}

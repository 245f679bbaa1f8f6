import { PropertiesConfiguration } from './PropertiesConfiguration.js';

let remembered: PropertiesConfiguration | undefined;

/** Remembers one configuration, which is only the default argument of `new JSpider`. */
export const ConfigurationFactory = {
  /** With a folder or shipped name, loads and remembers it. Without, gives the remembered one, or else `default`. */
  getConfiguration(dirOrName?: string | string[]): PropertiesConfiguration {
    if (dirOrName !== undefined || !remembered) remembered = new PropertiesConfiguration(dirOrName);
    return remembered;
  },

  setConfiguration(configuration: PropertiesConfiguration): void {
    remembered = configuration;
  },

  cleanConfiguration(): void {
    remembered = undefined;
  },
};

import { PropertiesConfiguration } from 'jspider';
import { folder } from '../support/site.js';

export const configFolder = (t, files) => folder(t, { 'jspider.properties': '', ...files });

export const resolved = (t, files, overrides, plugins) =>
  new PropertiesConfiguration(configFolder(t, files)).resolve({ overrides, plugins });

export const baseSite = (settings, origin = 'https://example.org') =>
  settings.site({ origin, baseSite: true, typed: true });

export const otherSite = (settings, origin = 'https://example.net') =>
  settings.site({ origin, baseSite: false, typed: false });

/** Specs as `Class key=value`. */
export const listed = (specs) =>
  specs.map(({ className, settings }) =>
    [className.value, ...[...settings].map(([name, { value }]) => `${name}=${value}`)].join(' '),
  );

export const refusal = (message) => ({ name: 'ConfigError', message });

export const spec = (value, settings = {}, from = '.') => {
  const setting = (key, text) => ({ key, value: text, source: 'test:1', folder: from });
  const entries = Object.entries(settings).map(([key, text]) => [key, setting(`plugin.config.${key}`, text)]);
  return { name: value, className: setting('plugin.class', value), settings: new Map(entries), filters: {} };
};

import { basename } from 'node:path';
import { findFolder } from '../../config/Folders.js';
import { type ResolveRequest, resolveSettings } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { CATALOG } from '../catalog.js';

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
  resolve(request: ResolveRequest = {}): Settings {
    return resolveSettings(CATALOG, this.#folder, request);
  }
}

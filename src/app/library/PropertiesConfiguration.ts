import { findFolder } from '../../config/Folders.js';
import { nameOfJobs, type ResolveRequest, resolveSettings } from '../../config/resolveSettings.js';
import type { Settings } from '../../config/settings.js';
import { CATALOG } from '../catalog.js';

/** A folder of property files. They are read anew for each crawl. */
export class PropertiesConfiguration {
  /** The shipped name, or the folder's last name. */
  readonly name: string;
  readonly #folders: string[];

  /** Takes a folder that holds `jspider.properties`, else the name of a shipped one. Several share one crawl. */
  constructor(dirOrName: string | string[] = 'default') {
    this.#folders = [...new Set([dirOrName].flat().map((job) => findFolder(job, process.cwd())))].sort();
    this.name = nameOfJobs(this.#folders);
  }

  /** @internal Reads and checks the files. Throws a ConfigError that names file, line and the likely fix. */
  resolve(request: ResolveRequest = {}): Settings {
    return resolveSettings(CATALOG, this.#folders, request);
  }
}

import { FORMAT_VERSION } from '../Storage.js';

/** "jspd": tells our files from other SQLite databases. */
export const APPLICATION_ID = 0x6a737064;

function contentTables(prefix: string): string {
  return `
    CREATE TABLE ${prefix}resources (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL, site TEXT NOT NULL, key_hash INTEGER NOT NULL,
      run INTEGER NOT NULL, depth INTEGER NOT NULL, hops INTEGER NOT NULL, flags INTEGER NOT NULL,
      granted TEXT NOT NULL, position INTEGER, state TEXT NOT NULL, status INTEGER, mime TEXT, size INTEGER,
      time_ms INTEGER, redirect_to TEXT, reason TEXT, cause TEXT, change TEXT, referrer TEXT, notes TEXT NOT NULL
    );
    CREATE TABLE ${prefix}links (page INTEGER PRIMARY KEY, targets BLOB NOT NULL);
    CREATE TABLE ${prefix}records (page INTEGER NOT NULL, collection TEXT NOT NULL, lines TEXT NOT NULL);
    CREATE UNIQUE INDEX ${prefix}records_in_order ON ${prefix}records (collection, page);
    CREATE TABLE ${prefix}results (
      position INTEGER PRIMARY KEY, plugin TEXT NOT NULL, collection TEXT NOT NULL, lines TEXT NOT NULL
    );`;
}

export const SCHEMA = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
  ${contentTables('')}
  ${contentTables('previous_')}
  CREATE INDEX resources_by_url ON resources (key_hash);
  CREATE INDEX resources_waiting ON resources (site, position) WHERE position IS NOT NULL;
  CREATE INDEX records_by_page ON records (page);
  CREATE TABLE named_values (
    grouping TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (grouping, name)
  ) WITHOUT ROWID;`;

import { createHash } from 'node:crypto';
import pg from 'pg';
import { ROW_COLUMNS } from '../rowColumns.js';
import { FORMAT_VERSION } from '../Storage.js';

export type Column = (typeof ROW_COLUMNS)[number];

export const COLUMN_TYPES: Record<Column, string> = {
  id: 'bigint',
  url: 'text',
  site: 'text',
  run: 'integer',
  depth: 'integer',
  hops: 'integer',
  ways: 'integer',
  granted: 'text',
  ticket: 'bigint',
  state: 'text',
  status: 'integer',
  mime: 'text',
  size: 'bigint',
  time_ms: 'float8',
  redirect_to: 'text',
  reason: 'text',
  cause: 'text',
  change: 'text',
  referrer: 'text',
  notes: 'text',
};

/** Each crawl has a schema of its own, whose comment is the crawl's name. */
export function schemaOf(crawl: string): string {
  return `jspider_${createHash('sha256').update(crawl).digest('hex').slice(0, 16)}`;
}

export const CRAWL_NAMES = `
  SELECT obj_description(oid, 'pg_namespace') FROM pg_namespace WHERE nspname ~ '^jspider_[0-9a-f]{16}$' ORDER BY 1`;

/** A B-tree takes no key over 2.7 KB, and a link may name a longer host. */
export function siteKey(expression: string): string {
  return `hashtextextended(${expression}, 0)`;
}

function contentTables(prefix: string): string {
  const columns = ROW_COLUMNS.map((name) => `${name} ${COLUMN_TYPES[name]}`).join(', ');
  return `
    CREATE TABLE ${prefix}resources (${columns}, PRIMARY KEY (id));
    CREATE TABLE ${prefix}links (page bigint PRIMARY KEY, targets bytea NOT NULL);
    CREATE TABLE ${prefix}records (page bigint, collection text, lines text NOT NULL, PRIMARY KEY (collection, page));
    CREATE TABLE ${prefix}results (
      position bigserial PRIMARY KEY, plugin text NOT NULL, collection text NOT NULL, lines text NOT NULL
    );`;
}

/** To be run with the crawl's schema as the search path. */
export function tablesFor(crawl: string): string {
  return `
    CREATE SCHEMA ${schemaOf(crawl)};
    COMMENT ON SCHEMA ${schemaOf(crawl)} IS ${pg.escapeLiteral(crawl)};
    CREATE TABLE crawl (
      format integer NOT NULL, id uuid NOT NULL DEFAULT gen_random_uuid(), clearings integer NOT NULL DEFAULT 0,
      finisher uuid
    );
    INSERT INTO crawl (format) VALUES (${FORMAT_VERSION});
    CREATE TABLE receipts (process uuid PRIMARY KEY, number bigint NOT NULL, made timestamptz NOT NULL, pid integer NOT NULL);
    ${contentTables('')}
    ${contentTables('previous_')}
    CREATE INDEX resources_by_url ON resources USING hash (url);
    CREATE INDEX resources_waiting ON resources (${siteKey('site')}, ticket) WHERE ticket IS NOT NULL;
    CREATE INDEX records_by_page ON records (page);
    CREATE TABLE named_values (grouping text, name text, value text NOT NULL, PRIMARY KEY (grouping, name));`;
}

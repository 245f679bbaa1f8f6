import { ConfigError } from '../../../api/errors.js';
import { Server } from '../Server.js';
import { Connection } from './Connection.js';
import { PostgresStorage, type StorageRole } from './PostgresStorage.js';
import { CRAWL_NAMES, schemaOf } from './schema.js';

export interface PostgresRequest {
  url: string;
  /** A reader may leave it out if the database holds one crawl. */
  crawl: string | null;
  role: StorageRole;
  leaseMs: number;
  warn: (message: string) => void;
}

async function storedName(connection: Connection, wanted: string | null): Promise<string> {
  const names = (await connection.query<[string]>(CRAWL_NAMES)).flat();
  if (wanted === null ? names.length === 1 : names.includes(wanted)) return wanted ?? names[0];
  const where = `The database of ${connection.server.name}`;
  if (names.length === 0) throw new ConfigError(`${where} holds no crawl.`);
  throw new ConfigError(
    `${where} holds ${wanted === null ? 'several crawls' : `no crawl named "${wanted}"`}. ` +
      `Choose with -D jspider.storage.config.crawl=NAME from: ${names.join(', ')}.`,
  );
}

async function checkEncoding(connection: Connection): Promise<void> {
  const [[encoding]] = await connection.script<[string]>('SHOW server_encoding');
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw new ConfigError(
    `The database of ${connection.server.name} is in ${encoding}, which cannot hold every page's text. Use one in UTF8.`,
  );
}

function serverAt(url: string): Server {
  return new Server('PostgreSQL', url, 'jspider.storage.config.url', ['postgres:', 'postgresql:']);
}

export async function removePostgresCrawl(url: string, crawl: string, leaseMs: number): Promise<void> {
  const connection = new Connection(serverAt(url), leaseMs, () => undefined);
  try {
    await connection.open();
    await connection.script(`DROP SCHEMA IF EXISTS ${schemaOf(crawl)} CASCADE`);
  } finally {
    await connection.close();
  }
}

export async function openPostgres({ url, crawl, role, leaseMs, warn }: PostgresRequest): Promise<PostgresStorage> {
  const server = serverAt(url);
  const connection = new Connection(server, leaseMs, warn);
  try {
    await connection.open().catch((error) => {
      throw server.unusable(error);
    });
    await checkEncoding(connection);
    const name = role === 'reader' || crawl === null ? await storedName(connection, crawl) : crawl;
    const storage = new PostgresStorage(connection, name);
    await storage.open(role);
    return storage;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

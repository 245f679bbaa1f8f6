import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Live } from './Live.js';
import { offset, reply } from './tools.js';

const reads = { readOnlyHint: true, openWorldHint: true };
const url = z.string().describe('A public http or https URL.');

export function addLiveTools(server: McpServer, live: Live): void {
  server.registerTool(
    'fetch',
    {
      description:
        "Fetches one web page, PDF or Office file, and gives its main content as Markdown. With a section's #fragment and no offset, it starts there.",
      inputSchema: z.object({ url, offset }),
      annotations: reads,
    },
    async ({ url, offset }, { mcpReq }) => reply(await live.fetch(url, offset, mcpReq.signal)),
  );
  server.registerTool(
    'map',
    {
      description: "Lists a site's pages, a line each: URL and title. It takes up to ten seconds.",
      inputSchema: z.object({
        url,
        search: z.string().optional().describe('Only the pages whose URL or title has one of these words.'),
        limit: z.int().min(1).max(5000).optional().describe('The most pages. 200 unless given.'),
        offset,
      }),
      annotations: reads,
    },
    async ({ url, search, limit = 200, offset = 0 }, { mcpReq }) =>
      reply(await live.map(url, { search, limit, signal: mcpReq.signal }, offset)),
  );
  server.registerTool(
    'crawl',
    {
      description:
        "Crawls the pages below a URL's folder and indexes them, for search, read and list. It stops after 45 seconds, " +
        'and the same call then carries on.',
      inputSchema: z.object({
        url,
        limit: z.int().min(1).max(10_000).optional().describe('The most URLs to fetch. 200 unless given.'),
        depth: z.int().min(0).optional().describe('The most links from the URL.'),
      }),
      annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    },
    async ({ url, limit = 200, depth }, { mcpReq }) =>
      reply(await live.crawl(url, { maxPages: limit, depth, signal: mcpReq.signal })),
  );
}

import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { lookUpJavadoc } from './javadoc.js';
import type { Library } from './Library.js';
import { listPages, readPage, searchPages } from './pages.js';

const annotations = { readOnlyHint: true, openWorldHint: false };
export const offset = z.int().min(0).optional().describe("Where to go on, as the last reply's last line gives it.");
const limit = z.int().min(1).max(100).optional();

export const reply = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

/** The SDK sends what a tool throws to the model, as a failed call. */
export function addTools(server: McpServer, library: Library): void {
  server.registerTool(
    'search',
    {
      description: 'Searches the crawled pages by section. Gives URLs with snippets; pass a URL to read for the text.',
      inputSchema: z.object({
        query: z.string().describe('A question, some words, or an identifier such as os.path.join.'),
        limit: limit.describe('The most results. 10 unless given.'),
        offset,
      }),
      annotations,
    },
    ({ query, limit = 10, offset = 0 }) => reply(searchPages(library.pages(), query, limit, offset)),
  );
  server.registerTool(
    'read',
    {
      description: "Gives a crawled page as Markdown. With a section's #fragment and no offset, it gives that section.",
      inputSchema: z.object({ url: z.string().describe('A URL from search or list, or a link in a page.'), offset }),
      annotations,
    },
    async ({ url, offset }) => reply(await readPage(library.pages(), url, offset)),
  );
  server.registerTool(
    'list',
    {
      description: 'Lists the crawled pages, a line each: URL, title and length.',
      inputSchema: z.object({
        contains: z.string().optional().describe('Only the pages whose URL holds this text, such as /tutorial/.'),
        offset,
      }),
      annotations,
    },
    ({ contains = '', offset = 0 }) => reply(listPages(library.pages(), contains, offset)),
  );
  if (!library.hasJavadoc) return;
  server.registerTool(
    'javadoc',
    {
      description: 'Looks up a Java type or member in the crawled Javadoc. Gives its signature and documentation.',
      inputSchema: z.object({
        query: z.string().describe('Such as HashMap, String#replace or Map#put(K,V).'),
        limit: limit.describe('The most results. Unless given, every exact match, and near ones up to 10.'),
        offset,
      }),
      annotations,
    },
    async ({ query, limit, offset = 0 }) => reply(lookUpJavadoc(await library.javadoc(), query, limit, offset)),
  );
}

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/packageFile.js';
import { REPORT_START } from '../../store/output/reportFile.js';
import type { ReportData } from './client/data.js';
import type { Report } from './gather.js';
import { html, Markup } from './markup.js';
import { sections } from './sections.js';
import { STYLE } from './style.js';

const ROWS_PER_CHUNK = 1000;

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** With no `<` in it, nothing can end the script element early. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

function* dataChunks({ origin, linkable, hasAllLinks, ...tables }: ReportData): Iterable<string> {
  yield inertJson({ origin, linkable, hasAllLinks }).slice(0, -1);
  for (const [name, rows] of Object.entries(tables)) {
    yield `,"${name}":[`;
    for (let start = 0; start < rows.length; start += ROWS_PER_CHUNK) {
      yield (start > 0 ? ',' : '') + inertJson(rows.slice(start, start + ROWS_PER_CHUNK)).slice(1, -1);
    }
    yield ']';
  }
  yield '}';
}

/** One HTML file that needs nothing else, and whose policy lets it load or run nothing else. */
export function* reportPage(report: Report): Iterable<string> {
  const script = readFileSync(packageFile('build/bundle/report.js'), 'utf8');
  const policy = `default-src 'none'; script-src ${hashSource(script)}; style-src ${hashSource(STYLE)}; base-uri 'none'`;
  yield REPORT_START;
  yield html`<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="X-DNS-Prefetch-Control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report.subject} · jspider report</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
${sections(report)}
<script type="application/json" id="data">`.text;
  yield* dataChunks(report.data);
  yield '</script>\n';
  for (const [name, base64] of Object.entries(report.packed)) {
    yield `<script type="text/plain" id="packed-${name}">${base64}</script>\n`;
  }
  yield `<script type="module">${script}</script>\n</body>\n</html>\n`;
}

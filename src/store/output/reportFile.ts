import { existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { headOf, isWritable } from './files.js';
import { type FileContent, notOurs, replaceFile } from './replaceFile.js';

// A running crawl holds the register of the folder's files, so a report is known by how it starts.

export const REPORT_START = '<!doctype html>\n<!-- Written by jspider report, which replaces it. -->\n';
const REPORT_FILE = 'report.html';

function ownerOf(path: string): 'nobody' | 'jspider' | 'other' {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats ? 'other' : 'nobody';
  return headOf(path, REPORT_START.length).toString() === REPORT_START ? 'jspider' : 'other';
}

/** Resolves to the file's path, which for a read-only folder is a temporary one. */
export function saveReport(outDir: string, page: FileContent): Promise<string> {
  const folder = existsSync(outDir) && !isWritable(outDir) ? mkdtempSync(join(tmpdir(), 'jspider-report-')) : outDir;
  const path = join(folder, REPORT_FILE);
  if (ownerOf(path) === 'other') throw notOurs(path);
  mkdirSync(folder, { recursive: true });
  return replaceFile(path, page, folder);
}

export function removeReport(outDir: string): void {
  const path = join(outDir, REPORT_FILE);
  if (ownerOf(path) === 'jspider') rmSync(path);
}

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { JDK_NEEDS } from './besidePeer.js';
import { JDK_DOCS, measure } from './measure.js';

const JSOUP = '/usr/share/java/jsoup.jar';
const PEER = fileURLToPath(new URL('./peers/ParseWithJsoup.java', import.meta.url));

export const JSOUP_NEEDS = { ...JDK_NEEDS, [JSOUP]: 'libjsoup-java', '/usr/bin/javac': 'openjdk-17-jdk-headless' };

/** Compiles the peer into `scratch`, and returns its contender, which prints the number of type pages. */
export function jsoupParse(scratch) {
  execFileSync('javac', ['-cp', JSOUP, '-d', scratch, PEER]);
  return () => measure(['java', '-cp', `${JSOUP}:${scratch}`, 'ParseWithJsoup', JDK_DOCS]);
}

import { lookup } from 'mrmime';
import type { Resource } from '../../src/index.js';
import { addTo } from './addTo.js';
import { splitExtension } from './extensions.js';
import { naturalName } from './fileName.js';
import { hasWholeBody } from './survey.js';
import { FAILED, type Target, type TargetLog, UNSAVED } from './TargetLog.js';

interface Redirect {
  from: string;
  fragment: string | undefined;
}

function likelyType(url: string): string {
  return lookup(splitExtension(url.split('?', 1)[0])[1]) ?? 'text/html';
}

/** Keeps the targets as the mirror's plan is likely to have them: a URL that waits is taken to answer with its type. */
export class Forecast {
  /** By the URL that they lead to. */
  readonly #redirects = new Map<string, Redirect[]>();

  constructor(private readonly targets: TargetLog) {}

  note(resource: Resource): void {
    const { url, state, mime, redirectTo, redirectFragment } = resource;
    if (redirectTo !== null) {
      const redirect = { from: url, fragment: redirectFragment };
      addTo(this.#redirects, redirectTo, redirect);
      this.#follow(redirect, this.targets.get(redirectTo));
    } else if (state === 'DISCOVERED') this.set(url, { file: naturalName(url, likelyType(url)) });
    else if (!hasWholeBody(resource)) this.set(url, state === 'FETCH_ERROR' ? FAILED : UNSAVED);
    else if (mime !== likelyType(url) || this.targets.get(url).file === undefined)
      this.set(url, { file: naturalName(url, mime) });
  }

  set(url: string, target: Target): void {
    if (!this.targets.set(url, target)) return;
    for (const redirect of this.#redirects.get(url) ?? []) this.#follow(redirect, target);
  }

  #follow({ from, fragment }: Redirect, end: Target): void {
    this.set(from, end.file === undefined ? end : { file: end.file, fragment: end.fragment ?? fragment });
  }
}

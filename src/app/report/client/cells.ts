import { data, indexOf } from './content.js';
import { type Place, RESOURCE } from './data.js';
import { type Content, type Tag, tag } from './dom.js';
import { readable, toneOf } from './format.js';

export type View = 'check' | 'finding' | 'page';

export function viewLink(view: View, key: string | number, label: string): Tag {
  return tag('a', { href: `#${view}=${encodeURIComponent(key).replaceAll('%2F', '/')}` }, label);
}

/** Undefined for a URL that a browser cannot open. */
export function addressOf(url: string): string | undefined {
  if (url.startsWith('/')) return data.linkable ? data.origin + url : undefined;
  return /^https?:\/\//.test(url) ? url : undefined;
}

/** Leads to the report's view of the URL, if the crawl knows it. */
export function pageLink(url: string, label: string = readable(url)): Content {
  const index = indexOf(url);
  return index === undefined ? label : resourceLink(index, label);
}

/** Of several requests to one URL, the later ones are told apart by their index. */
export function resourceLink(index: number, label: string = readable(data.resources[index][RESOURCE.url])): Tag {
  const [url] = data.resources[index];
  return viewLink('page', indexOf(url) === index ? url : index, label);
}

export function pill(label: string): Content {
  return label && tag('span', { class: `pill ${toneOf(label)}` }, label);
}

export function quietLine(...content: Content[]): Tag {
  return tag('div', { class: 'quiet' }, ...content);
}

function afterName([, line, text]: Place): string {
  return `${line === null ? '' : `:${line}`}${text && ` “${readable(text)}”`}`;
}

export function placeTexts(place: Place): string[] {
  const [url, line, text, file = url] = place;
  return [url, file, `${file}:${line ?? ''}`, text, file + afterName(place)];
}

export function placeLine(place: Place): Tag {
  const [url, , , file] = place;
  return tag('div', {}, pageLink(url, file), tag('span', { class: 'quiet' }, afterName(place)));
}

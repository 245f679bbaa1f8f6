import { unescape as unescapeUrl } from 'node:querystring';
import { decode } from '../prose/text.js';

const TYPE_LINK = /(?<!\.)<a href="(?:[^"#]*\/)?([^"/#?]+)\.html[^"]*" title="([^"]*)"[^<>]*>([^<]*)<\/a>/gi;

/** A link's title is "class in java.util", or its like in German, Japanese or Chinese. */
const TITLE = /^(?!type param|Typparam)(?:[\w -]+ in ([^\s<]+)$|([^\s<]+?) ?[内中])/;

const packageInTitle = (title: string): string | undefined => {
  const match = TITLE.exec(title);
  return match?.[1] ?? match?.[2];
};

/** Replaces each link to a type with that type's id. */
export function qualify(html: string): string {
  return html.replace(TYPE_LINK, (link, file: string, title: string, text: string) => {
    const packageName = packageInTitle(decode(title));
    const name = unescapeUrl(decode(file));
    return packageName && `.${name}`.endsWith(`.${decode(text)}`) ? `${packageName}.${name}` : link;
  });
}

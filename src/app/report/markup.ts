import { escapeXml } from '../export/xml.js';

/** Text that is already HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | string | number | false | undefined | Piece[];

function render(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(render).join('');
  return piece === false || piece === undefined ? '' : escapeXml(String(piece));
}

/** A template in which every value is escaped, unless another such template made it. */
export function html(parts: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(parts.reduce((text, part, index) => text + render(pieces[index - 1]) + part));
}

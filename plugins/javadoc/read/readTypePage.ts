import { parseTypeDeclaration } from '../java/declarations.js';
import { partsOf } from '../java/types.js';
import { lists } from '../markup/lists.js';
import type { TypeHead } from '../markup/Markup.js';
import { sections } from '../markup/sections.js';
import { tables } from '../markup/tables.js';
import { codeText } from '../prose/text.js';
import type { JavadocRecord, TypeRecord } from '../records.js';
import { UnreadableError } from '../UnreadableError.js';
import { describeParameters, documentation, listedTypes, notesOf, type ToMarkdown } from './documentation.js';
import { qualify } from './qualify.js';
import { readMembers } from './readMembers.js';

const MARKUPS = [sections, lists, tables];

function typeRecord(head: TypeHead, url: string, toMarkdown: ToMarkdown): TypeRecord {
  const { entry } = head;
  const declaration = parseTypeDeclaration(codeText(qualify(entry.signature)));
  const { kind, name, annotations } = declaration;
  return {
    kind,
    id: head.package ? `${head.package}.${name}` : name,
    module: head.module,
    package: head.package,
    name,
    url,
    modifiers: declaration.modifiers,
    annotations,
    typeParameters: declaration.typeParameters,
    components: kind === 'record' ? describeParameters(declaration.components, entry) : undefined,
    extends: declaration.extends,
    implements: declaration.implements,
    permits: declaration.permits,
    allInterfaces: listedTypes(notesOf(entry, 'interfaces').map(qualify)),
    knownSubtypes: listedTypes(notesOf(entry, 'subtypes').map(qualify)).map((type) => partsOf(type).name),
    ...documentation(entry, annotations, toMarkdown),
    members: [],
  };
}

/** Where the generated part of the page ends, so that no footer is taken for the last member's prose. */
function endOfContent(html: string): number {
  for (const mark of ['END OF CLASS DATA', '</main>', '</body>', '</BODY>']) {
    const position = html.lastIndexOf(mark);
    if (position >= 0) return html.lastIndexOf('<', position);
  }
  throw new UnreadableError('it is cut short');
}

/** The type's record, then those of its members. Undefined where the page is no type page. */
export function readTypePage(page: string, url: string, toMarkdown?: ToMarkdown): JavadocRecord[] | undefined {
  const html = page.includes('\r') ? page.replace(/\r\n?/g, '\n') : page;
  for (const markup of MARKUPS) {
    const head = markup.type(html);
    if (!head) continue;
    const type = typeRecord(head, url, toMarkdown);
    const members = readMembers(html.slice(0, endOfContent(html)), head.end, markup, type, toMarkdown);
    type.members = members.map(({ id }) => id);
    return [type, ...members];
  }
  return undefined;
}

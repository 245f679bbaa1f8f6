import { type MemberDeclaration, parseMemberDeclaration } from '../java/declarations.js';
import { endOf, find } from '../markup/blocks.js';
import type { Markup } from '../markup/Markup.js';
import { codeText, decode } from '../prose/text.js';
import type { MemberKind, MemberRecord, TypeRecord } from '../records.js';
import { deepLink, parameterList } from './anchors.js';
import { describeParameters, documentation, notesOf, noteText, type ToMarkdown, thrown } from './documentation.js';

const FIELDS_HEADING = / (?:id|name)="field[._-]detail"/gi;

function kindOf(declaration: MemberDeclaration, owner: TypeRecord, beforeFields: boolean): MemberKind {
  if (declaration.type === null) return 'constructor';
  if (owner.kind === 'annotation' && !declaration.modifiers.includes('static')) return 'annotationElement';
  if (declaration.parameters) return 'method';
  return owner.kind === 'enum' && beforeFields ? 'enumConstant' : 'field';
}

function idOf(owner: TypeRecord, kind: MemberKind, declaration: MemberDeclaration, anchor: string): string {
  if (kind === 'field' || kind === 'enumConstant') return `${owner.id}#${declaration.name}`;
  const types = declaration.parameters?.map(({ type }) => type) ?? [];
  return `${owner.id}#${kind === 'constructor' ? '<init>' : declaration.name}(${parameterList(anchor, types)})`;
}

/** The members that `html` declares after the position `from`. */
export function readMembers(
  html: string,
  from: number,
  markup: Markup,
  owner: TypeRecord,
  toMarkdown: ToMarkdown,
): MemberRecord[] {
  const starts = markup.memberStarts(html, from);
  const fieldsStart = (owner.kind === 'enum' && find(FIELDS_HEADING, html, from)?.index) || html.length;
  const ids = new Set<string>();
  return starts.map((start, index) => {
    const entry = markup.member(html.slice(endOf(start), starts[index + 1]?.index), start);
    const declaration = parseMemberDeclaration(codeText(entry.signature));
    const kind = kindOf(declaration, owner, start.index < fieldsStart);
    const anchors = markup.anchors(start);
    let anchor = decode(anchors[0]);
    let id = idOf(owner, kind, declaration, anchor);
    // Two overloads `take(T)` may differ only in the bound of T, which the erased anchor shows.
    if (ids.has(id) && anchors.length > 1) {
      anchor = decode(anchors[1]);
      id = idOf(owner, kind, declaration, anchor);
    }
    ids.add(id);
    const { description, markdown, deprecated, since } = documentation(entry, declaration.annotations, toMarkdown);
    return {
      kind,
      id,
      owner: owner.id,
      name: kind === 'constructor' ? owner.name.slice(owner.name.lastIndexOf('.') + 1) : declaration.name,
      url: deepLink(owner.url, anchor),
      modifiers: declaration.modifiers,
      annotations: declaration.annotations,
      typeParameters: declaration.typeParameters,
      type: declaration.type,
      parameters: describeParameters(declaration.parameters ?? [], entry),
      throws: thrown(declaration.throws, entry),
      returns: noteText(entry, 'returns'),
      default: kind === 'annotationElement' ? codeText(notesOf(entry, 'default').join('')).trim() || null : undefined,
      description,
      markdown,
      deprecated,
      since,
    };
  });
}

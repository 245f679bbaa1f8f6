import { partsOf } from '../java/types.js';

/** Javadoc 8 spells `put(int[],a.B$C)` as `put-int:A-a.B:DC-`. */
export function parameterListOf(anchor: string): string {
  const bracket = anchor.indexOf('(');
  if (bracket >= 0 && anchor.endsWith(')')) return anchor.slice(bracket + 1, -1);
  return anchor
    .slice(anchor.indexOf('-') + 1, -1)
    .replaceAll('-', ',')
    .replaceAll(':A', '[]')
    .replaceAll(':D', '$');
}

const withoutExtras = (type: string): string => {
  const { name, dimensions } = partsOf(type);
  return name + (type.endsWith('...') ? `${dimensions.slice(2)}...` : dimensions);
};

/** The parameter types for a member's id, spelled the same for all generations. */
export function parameterList(anchor: string, declaredTypes: string[]): string {
  if (declaredTypes.length === 0) return '';
  const listed = parameterListOf(anchor).replaceAll(', ', ',');
  // Some versions let annotations or type arguments into an anchor, mangled.
  return /[@<:\s]/.test(listed) ? declaredTypes.map(withoutExtras).join(',') : listed;
}

export function deepLink(pageUrl: string, anchor: string): string {
  return `${pageUrl}#${/[^\w.,()$:-]/.test(anchor) ? encodeURI(anchor) : anchor}`;
}

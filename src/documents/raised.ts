const SIGNS = '0123456789+-−';

const spelledWith =
  (forms: string) =>
  (text: string): string =>
    text.replace(/[-+−\d]/g, (sign) => forms[SIGNS.indexOf(sign)]);

/** Writes figures and their signs as superscripts. */
export const raised = spelledWith('⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻');

export const lowered = spelledWith('₀₁₂₃₄₅₆₇₈₉₊₋₋');

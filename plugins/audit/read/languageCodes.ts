const CODE = /^([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?$/i;
/** Unicode has names for these, but ISO 3166-1 gives them to no country. */
const NO_COUNTRY = /^(UK|EU|EZ|UN|QO|XA|XB|ZZ)$/;

const names = new Map<string, Intl.DisplayNames>();

function isNamed(type: 'language' | 'script' | 'region', code: string): boolean {
  const known = names.get(type) ?? new Intl.DisplayNames('en', { type, fallback: 'none' });
  names.set(type, known);
  return known.of(code) !== undefined;
}

/** A language that has a code of two letters must use it: `en`, and not `eng`. */
function isLanguage(code: string): boolean {
  return isNamed('language', code) && (code.length === 2 || Intl.getCanonicalLocales(code)[0] === code);
}

/** `x-default`, or a language with an optional script and region. */
export function isHreflang(code: string): boolean {
  const [, language, script, region] = CODE.exec(code) ?? [];
  if (language === undefined) return code.toLowerCase() === 'x-default';
  return (
    isLanguage(language.toLowerCase()) &&
    (!script || isNamed('script', script[0].toUpperCase() + script.slice(1).toLowerCase())) &&
    (!region || (!NO_COUNTRY.test(region.toUpperCase()) && isNamed('region', region.toUpperCase())))
  );
}

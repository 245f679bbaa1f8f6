// Tells a command from the name of a thing by the form of its words.

/** Infinitives and imperatives, without accents, by the page's language. Such a verb stands first in a label. */
const LEADING_VERB = new Map(
  Object.entries({
    en: /^(un(?!der|i[a-z]|read|\w+(?<!e)ed$|\w+able$)\w{3,}|\w{3,}(i[sz]e|ify))$/,
    fr: /^\w{2,}([^i]er|[bcfp]l?ier|[^o]ir|dre|ttre|ivre|rire)$/,
    es: /^(\w{2,}[aei]r|\w+[aei]r[sm]e)$/,
    pt: /^\w{2,}[aei]r$/,
    ca: /^\w{2,}[aei]r$/,
    it: /^\w{2,}([aei]re|[aei]ti|isci|izza)$/,
    pl: /^\p{L}{2,}(uj|aj|ij|acz|edz|erdz)$/u,
    cs: /^\w{3,}([aei]t|out)$/,
    sk: /^\w{3,}([aei]t|ut)$/,
    sv: /^\w{3,}era$/,
    ru: /^\p{L}{2,}(?<!с)ть(ся)?$/u,
    uk: /^\p{L}{3,}ти(ся)?$/u,
  }),
);
/** German writes its nouns with a capital, so a last word without one is a verb. */
const GERMAN_INFINITIVE = /\S \p{Ll}{2,}(en|ern|eln)$/u;
/** Dutch plurals end as its verbs do, but seldom have a verb's prefix. */
const DUTCH_INFINITIVE = /^(aan|af|be|her|in|ont|op|stop|toe|uit|ver)\w{3,}en$|\weren$/;
const ASIAN_VERB = /(する|\p{sc=Han}\p{sc=Hiragana}{0,2}[うくすつむる]|하기)$/u;

const NOUN_FORM =
  /^(?!(in|de)crement|advance|rebalance|silence)[a-z]{3,}(ing|ation|ption|ction|ment|[ae]nce|ship|ung)$/;

export function hasNounForm(word: string): boolean {
  return NOUN_FORM.test(word);
}

/** `words` are those of `text`. `language` is the primary subtag, or empty. */
export function hasVerbForm(text: string, words: string[], language: string): boolean {
  if (ASIAN_VERB.test(text)) return true;
  if (language === 'de') return GERMAN_INFINITIVE.test(text);
  if (language === 'nl') return DUTCH_INFINITIVE.test(words.at(-1) ?? '');
  return LEADING_VERB.get(language)?.test(words[0] ?? '') ?? false;
}

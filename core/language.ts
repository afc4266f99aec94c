import * as z from 'zod';

export const LANGUAGES = ['en', 'es', 'fr', 'pt', 'id'] as const;
export const languageSchema = z.enum(LANGUAGES);
export type Language = z.infer<typeof languageSchema>;

/** The supported language of a platform's locale tag, such as `es-419`. */
export function languageOfLocale(locale: string | undefined): Language | undefined {
  return languageSchema.safeParse(locale?.slice(0, 2).toLowerCase()).data;
}

/** `{name}` stands for a value, and `{name|one|many}` for the wording that suits that value as a count. */
export type Phrase = Record<Language, string>;

export function say(phrase: Phrase, language: Language, values: Record<string, string | number> = {}): string {
  return phrase[language].replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name: string, one, many) => {
    const value = values[name];
    if (value === undefined) throw new Error(`The phrase "${phrase.en}" lacks a value for ${name}.`);
    if (one !== undefined) return Number(value) === 1 ? one : many;
    return typeof value === 'number' ? value.toLocaleString(language) : value;
  });
}

import { badInput, SkylightError } from '../errors.ts';

/** Alpha-3 codes from ISO codes or countries' names, which may be listed with commas. */
export async function parseFlags(texts: readonly string[]): Promise<string[]> {
  const { countriesMeant, loadCountries } = await import('../regions/countries.ts');
  const countries = loadCountries();
  const codesOf = (text: string) => countriesMeant(text, countries);
  function parseFlag(text: string): string {
    const input = text.slice(0, 80);
    const [code, ...others] = codesOf(text);
    if (!code)
      throw badInput('unknown_flag_state', `"${input}" is not a country. Give its ISO code, such as PAN.`, input);
    if (others.length === 0) return code;
    const candidates = [code, ...others].map((id) => ({ id, name: id }));
    const message = `"${input}" could be ${[code, ...others].join(' or ')}. Give one of these codes.`;
    throw new SkylightError({ kind: 'bad_input', code: 'ambiguous_flag_state', message, input, candidates });
  }
  // "Korea, Republic of" is one name.
  return texts.flatMap((text) => (codesOf(text).length > 0 ? [text] : text.split(','))).map(parseFlag);
}

/** Undoes what keyboards and chat apps do to a typed command, and drops a `/shippy` typed where it is only text. */
export function tidy(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/[^\S\n\t]+/g, ' ')
    .trim()
    .replace(/^(`{1,3}|\*{1,2}|_)([^`*_\n]+)\1(?=[\s:])/, '$2')
    .replace(/^(`+|[*_])(.+)\1$/s, '$2')
    .replace(/^\/shippy\b/i, '')
    .trim();
}

const LOGIN = /^\W*(?:shippy\s+)?(?:log|sign)[ -]?in\b/i;

/** Someone may have typed a password after "login". The word is looked for in the text that the grammar reads. */
export const withoutPassword = (text: string): string => LOGIN.exec(tidy(text))?.[0] ?? text;

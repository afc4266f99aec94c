import type { Line, Span } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';

const AND_MORE: Phrase = {
  en: 'and {n} more',
  es: 'y {n} más',
  fr: 'et {n} {n|autre|autres}',
  pt: 'e mais {n}',
  id: 'dan {n} lainnya',
};

/** Text from data, on one line and of bounded length, without characters that reorder or hide what follows. */
export function inert(text: string, longest = 80): string {
  const plain = text
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  return plain.length > longest ? `${plain.slice(0, longest - 1)}…` : plain;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function andMore(n: number, language: Language): string {
  return say(AND_MORE, language, { n });
}

/** `a, b, c and 4 more`. */
export function listSome(items: string[], most: number, language: Language, separator = ', '): string {
  const shown = items.slice(0, most).join(separator);
  return items.length > most ? `${shown} ${andMore(items.length - most, language)}` : shown;
}

/** A link when `url` is a web address, and plain text otherwise. */
export function linkSpan(text: string, url: string | undefined): Span {
  return url !== undefined && /^https?:\/\/\S+$/i.test(url) ? { text, url } : { text };
}

export function joinLines(lines: Line[], separator: string): Line {
  return lines.flatMap((line, index) => (index === 0 ? line : [{ text: separator }, ...line]));
}

/** A code from data in the reader's words, or as it is when there are none. */
export function translate(phrases: Record<string, Phrase>, code: string, language: Language): string {
  return Object.hasOwn(phrases, code) ? say(phrases[code] as Phrase, language) : inert(code.replaceAll('_', ' '));
}

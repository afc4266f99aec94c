import { type Language, type Phrase, say } from '../../core/language.ts';
import { formatBearing } from '../../skylight/geo/distance.ts';

const PHRASES = {
  miles: { en: '{n} nm', es: '{n} mn', fr: '{n} M', pt: '{n} mn', id: '{n} mil laut' },
  knots: { en: '{n} kn', es: '{n} nudos', fr: '{n} nd', pt: '{n} nós', id: '{n} knot' },
} satisfies Record<string, Phrase>;

/** Rounds the digits as written, as a reader would: `toFixed` makes 12.3 of 12.35. */
const toPlaces = (value: number, maximumFractionDigits: number): number =>
  Number(value.toLocaleString('en', { maximumFractionDigits, useGrouping: false }));
const rounded = (value: number): number => toPlaces(value, Math.abs(value) < 100 ? 1 : 0);

export function formatMiles(nm: number, language: Language): string {
  return say(PHRASES.miles, language, { n: nm < 1 ? toPlaces(nm, 2) : rounded(nm) });
}

export function formatKnots(knots: number, language: Language): string {
  return say(PHRASES.knots, language, { n: rounded(knots) });
}

/** `12.4 nm 045°T`. */
export function formatRange(rangeNm: number, bearing: number, language: Language): string {
  return `${formatMiles(rangeNm, language)} ${formatBearing(bearing)}T`;
}

/** A share from 0 to 1. Rounding never turns a part into the whole, or a little into nothing. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.01) return '<1%';
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

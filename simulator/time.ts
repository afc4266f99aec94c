export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const RETENTION = 540 * DAY;

/** Whole days since 1970, in UTC. */
export const dayOf = (time: number): number => Math.floor(time / DAY);

/** Epoch milliseconds, keeping the microseconds that `Date.parse` drops. */
export function instant(text: string): number {
  const micros = text[19] === '.' ? /\.\d{3}(\d{1,3})/.exec(text)?.[1] : undefined;
  return Date.parse(text) + (micros ? Number(`0.${micros}`) : 0);
}

/** One of the two forms in which Skylight writes times: whole seconds and `Z`. */
export const zuluTime = (time: number): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

/** The other form: six fractional digits and `+00:00`. */
export const offsetTime = (time: number): string => `${new Date(time).toISOString().slice(0, 23)}000+00:00`;

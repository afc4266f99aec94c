export type Fields = Record<string, unknown>;

export const INSTANT = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d.*)?$/;

export const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

export function instantOf(value: unknown): number {
  const time = isFields(value) ? value.time : value;
  return typeof time === 'string' && INSTANT.test(time) ? Date.parse(time) : Number.NaN;
}

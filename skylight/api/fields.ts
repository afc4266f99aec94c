import * as z from 'zod';

export const SKYLIGHT_CREDIT = 'Skylight (Ai2)';

export const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** Skylight writes times with `Z` or `+00:00`, and with or without microseconds. This gives milliseconds. */
export const instant = z.string().transform(Date.parse).pipe(z.number());
export const point = z.object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) });
export const optionalText = z.string().nullish();
/** MMSIs and IMO numbers come as numbers in some places and as text in others. */
export const identifier = z.union([z.number(), z.string()]);

export const mmsiText = (mmsi: number | string): string => String(mmsi).padStart(9, '0');
export const imoText = (imo: number | string | null | undefined): string | undefined =>
  Number(imo) > 0 ? String(imo) : undefined;

// AIS sends "not available" as a speed of 102.3, a course of 360 and a heading of 511.
export const measuredSpeed = (knots: number | null | undefined): number | undefined => below(102.2, knots);
export const measuredDirection = (degrees: number | null | undefined): number | undefined => below(360, degrees);

function below(limit: number, value: number | null | undefined): number | undefined {
  return typeof value === 'number' && value >= 0 && value < limit ? value : undefined;
}

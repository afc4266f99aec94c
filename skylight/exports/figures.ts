import * as z from 'zod';

export const EXPORT_FORMATS = ['csv', 'geojson', 'kml', 'gpx', 'text', 'evidence'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Of every `export` operation. The summary's `count` is the number of records exported. */
export const exportFiguresSchema = z.object({
  /** The exported file. The summary's own `file` is only this report of it. */
  file: z.string(),
  format: z.enum(EXPORT_FORMATS),
  mediaType: z.string(),
  bytes: z.number(),
});
export type ExportFigures = z.infer<typeof exportFiguresSchema>;

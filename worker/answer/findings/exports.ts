import * as z from 'zod';
import { type Phrase, say } from '../../../core/language.ts';
import { exportFiguresSchema } from '../../../skylight/exports/figures.ts';
import { linkSpan } from '../format-text.ts';
import { describing, lead } from './finding.ts';

const PHRASES = {
  exported: {
    en: '{n} {n|record|records} exported ({format})',
    es: '{n} {n|registro exportado|registros exportados} ({format})',
    fr: '{n} {n|enregistrement exporté|enregistrements exportés} ({format})',
    pt: '{n} {n|registro exportado|registros exportados} ({format})',
    id: '{n} catatan diekspor ({format})',
  },
  open: {
    en: 'Open in Skylight',
    es: 'Abrir en Skylight',
    fr: 'Ouvrir dans Skylight',
    pt: 'Abrir no Skylight',
    id: 'Buka di Skylight',
  },
} satisfies Record<string, Phrase>;

const FORMAT_NAMES = { csv: 'CSV', geojson: 'GeoJSON', kml: 'KML', gpx: 'GPX', text: 'TXT', evidence: 'ZIP' };

export const describeExport = describing(
  exportFiguresSchema.pick({ format: true }),
  ({ format }, { count }, { language }) => ({
    lead: lead(undefined, say(PHRASES.exported, language, { n: count, format: FORMAT_NAMES[format] })),
  }),
);

export const describeLink = describing(z.object({ link: z.string() }), ({ link }, _, { language }) => ({
  lead: [linkSpan(say(PHRASES.open, language), link)],
}));

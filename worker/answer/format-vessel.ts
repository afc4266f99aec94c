import { type Language, type Phrase, say } from '../../core/language.ts';
import type { Vessel } from '../../skylight/events/record.ts';
import { inert } from './format-text.ts';

const UNIDENTIFIED: Phrase = {
  en: 'unidentified vessel',
  es: 'buque sin identificar',
  fr: 'navire non identifié',
  pt: 'embarcação não identificada',
  id: 'kapal tak dikenal',
};

/** `OCEAN HARVEST 8 (PAN, 999000101)`, or as much of it as is known. */
export function vesselLabel(vessel: Pick<Vessel, 'name' | 'flag' | 'mmsi'>, language: Language): string {
  const [name, flag, mmsi] = [vessel.name, vessel.flag, vessel.mmsi].map((text) => inert(text ?? '', 40));
  const lead = name || (mmsi ? `MMSI ${mmsi}` : say(UNIDENTIFIED, language));
  const rest = [flag, name && mmsi].filter(Boolean).join(', ');
  return rest ? `${lead} (${rest})` : lead;
}

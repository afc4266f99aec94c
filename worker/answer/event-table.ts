import type * as z from 'zod';
import type { Block } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import type { briefEventSchema } from '../../skylight/events/figures.ts';
import { formatPosition } from '../../skylight/geo/position.ts';
import { eventTypeName, sensorName, UNMATCHED } from './event-names.ts';
import { formatRange } from './format-measure.ts';
import { capitalise, linkSpan } from './format-text.ts';
import { formatTimeAndAge } from './format-time.ts';
import { vesselLabel } from './format-vessel.ts';
import type { Reader } from './reader.ts';
import { columnNames, table } from './table.ts';

const IN_BUFFER: Phrase = {
  en: 'in the buffer',
  es: 'en la franja exterior',
  fr: 'dans la bande extérieure',
  pt: 'na faixa exterior',
  id: 'di zona penyangga',
};

/** An event record, or a summary's brief form of one. `remark` follows the event's name: "late", say. */
export type ListedEvent = z.infer<typeof briefEventSchema> & { remark?: string };

export function eventName(event: Pick<ListedEvent, 'type' | 'sensor'>, language: Language): string {
  return capitalise(event.sensor ? sensorName(event.sensor, language) : eventTypeName(event.type, language));
}

function markedName(event: ListedEvent, language: Language): string {
  const remarks = [event.remark, event.inBuffer && say(IN_BUFFER, language)].filter(Boolean).join(', ');
  return eventName(event, language) + (remarks && ` (${remarks})`);
}

/** The vessels of an event or, for a detection that has none, that it is unmatched. */
export function eventParties(event: Pick<ListedEvent, 'type' | 'vessels' | 'lengthM'>, language: Language): string {
  if (event.vessels.length > 0) return event.vessels.map((vessel) => vesselLabel(vessel, language)).join(' + ');
  if (event.type !== 'detection') return vesselLabel({}, language);
  return say(UNMATCHED, language) + (event.lengthM ? `, ~${Math.round(event.lengthM)} m` : '');
}

/** The position, and its range and true bearing when the search was near a point. */
export function placeOf(at: Pick<ListedEvent, 'lat' | 'lon' | 'rangeNm' | 'bearing'>, language: Language): string {
  const { rangeNm, bearing } = at;
  if (rangeNm === undefined || bearing === undefined) return formatPosition(at);
  return `${formatPosition(at)} (${formatRange(rangeNm, bearing, language)})`;
}

/** Every event given, numbered from `firstNumber`, each linked to its page in Skylight. */
export function eventTable(events: readonly ListedEvent[], reader: Reader, firstNumber = 1): Block {
  const { language } = reader;
  const rows = events.map((event, index) => [
    String(firstNumber + index),
    linkSpan(markedName(event, language), event.link),
    eventParties(event, language),
    formatTimeAndAge(event.time, reader),
    placeOf(event, language),
  ]);
  return table(columnNames(['number', 'event', 'vessel', 'time', 'position'], language), rows);
}

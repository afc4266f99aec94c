import { formatBearing } from '../geo/distance.ts';
import { formatPosition } from '../geo/position.ts';
import type { ResultFile } from '../result.ts';
import { MONTHS } from '../time/vocabulary.ts';
import { type Item, itemsOf, provenanceOf } from './items.ts';

/** What the data supports, and no more. */
const EVENT_WORDS: Record<string, string> = {
  fishing: 'Apparent fishing',
  rendezvous: 'Possible rendezvous',
  'dark-rendezvous': 'Possible rendezvous, one vessel on AIS',
  entry: 'Entry',
  speed: 'Speed event',
  detection: 'Satellite detection',
};
const LINK = /\b(?:[a-z]{2,10}:\/\/|www\.)\S*/gi;
const ISO_TIME = /\d{4}-(\d\d)-(\d\d)T(\d\d):(\d\d):[\d.]+Z/g;

/** Numbered lines with no links, with positions in degrees and minutes and times as date-time groups. */
export function toRadioText(result: ResultFile, limit = Infinity): string {
  const items = itemsOf({ ...result, records: result.records.slice(0, limit) });
  const left = result.records.length - items.length;
  const lines = [
    ...provenanceOf({ ...result, credits: [] }).map(forReading),
    '',
    ...items.map((item, i) => `${i + 1}. ${describeItem(item)}`),
    ...(left > 0 ? [`And ${left} more, not listed.`] : []),
    'End of list.',
    // A credit's web address is left out with the links.
    ...result.credits.map(
      (credit) => `Source: ${forReading(credit.replace(/,? ?\(?\b[\w.]+\.(?:org|earth|global)\b\S*/g, ''))}`,
    ),
  ];
  return `${lines.join('\n')}\n`;
}

export function describeItem({ fields }: Item): string {
  const { type, sensor, dark, activity, time, lat, lon, rangeNm, bearing, lengthM, speedKn, course, ageMinutes } =
    fields;
  if (typeof lat !== 'number' || typeof lon !== 'number' || time === undefined) {
    const spoken = Object.entries(fields).filter(([key]) => !/link|url|sha256|credit|^bbox$/i.test(key));
    return forReading(`${spoken.map(([key, value]) => `${key.replaceAll('_', ' ')} ${value}`).join(', ')}.`);
  }
  const vessels = ['vessel1_', 'vessel2_', ''].map((prefix) => {
    const [name, flag, mmsi, likelyBuoy] = ['name', 'flag', 'mmsi', 'likelyBuoy'].map((key) => fields[prefix + key]);
    return listOf([name, flag && `flag ${flag}`, mmsi && `MMSI ${mmsi}`, likelyBuoy && 'likely a buoy']);
  });
  const sentences = [
    listOf([type && (EVENT_WORDS[String(type)] ?? type), sensor, dark && 'not matched to AIS', activity]),
    vessels.filter(Boolean).join(' with '),
    listOf([formatPosition({ lat, lon }), time, ageMinutes !== undefined && `${ageMinutes} minutes old`]),
    listOf([
      typeof bearing === 'number' && `${rangeNm} nm bearing ${formatBearing(bearing)} true`,
      lengthM !== undefined && `length about ${Math.round(Number(lengthM))} m`,
      speedKn !== undefined && `${speedKn} knots`,
      typeof course === 'number' && `course ${formatBearing(course)}`,
      fields.inBuffer && 'outside the line',
    ]),
  ];
  return forReading(`${sentences.filter(Boolean).join('. ')}.`);
}

function listOf(parts: unknown[]): string {
  return parts.filter(Boolean).join(', ');
}

/** One line, so that a vessel's name cannot pose as a line of the report. */
function forReading(text: string): string {
  return text
    .replace(LINK, '')
    .replace(
      ISO_TIME,
      (iso, month, day, hour, minute) =>
        `${day}${hour}${minute}Z ${MONTHS[month - 1]?.toUpperCase()} ${iso.slice(2, 4)}`,
    )
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

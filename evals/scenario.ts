import { closest } from 'fastest-levenshtein';
import { DateTime } from 'luxon';
import * as z from 'zod';
import { LANGUAGES } from '../core/language.ts';

/** Skylight's event types behind each of a scenario's words. Not the CLI's table, which is under test. */
export const EVENT_TYPES = {
  fishing: ['fishing_activity_history'],
  rendezvous: ['standard_rendezvous'],
  'dark-rendezvous': ['dark_rendezvous'],
  entry: ['aoi_visit'],
  speed: ['speed_range'],
  detection: ['viirs', 'sar_sentinel1', 'eo_sentinel2', 'eo_landsat_8_9'],
} as const;

/** The simulator's accounts, and one person who has not signed in. */
const USERS = ['panama', 'ghana', 'fiji', 'analyst', 'stranger'] as const;

function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not a field here. Did you mean "${closest(String(issue.keys[0]).toLowerCase(), names)}"? Text that holds a colon needs quotes.`
        : `needs fields, one a line, from: ${names.join(', ')}.`,
  });
}

function oneOf<const Word extends string>(words: readonly Word[]) {
  const error = `must be one of: ${words.join(', ')}.`;
  return z.string(error).toLowerCase().pipe(z.enum(words, error));
}

/** One item may be written without the brackets. */
function listOf<Item extends z.ZodType>(item: Item) {
  const asList = (given: unknown): unknown => (Array.isArray(given) ? given : given == null ? [] : [given]);
  return z.preprocess(asList, z.array(item).min(1, 'needs at least one entry.'));
}

const TEXT = 'must be text. Put it in quotes if it holds a colon or starts with a sign.';
const text = z.union([z.string(), z.number().transform(String)], TEXT).pipe(z.string().trim().min(1, 'is empty.'));
const flag = z.boolean('must be true or false.');
const positive = z.preprocess(
  (given) => (typeof given === 'string' ? Number(given) : given),
  z.number('must be a number, with a point for decimals.').positive('must be above 0.'),
);
const mmsi = text.pipe(z.string().regex(/^\d{9}$/, 'must have nine digits.'));
const eventType = oneOf(Object.keys(EVENT_TYPES) as (keyof typeof EVENT_TYPES)[]);

const TIME = 'must be a date such as 2026-03-11, or a time such as 2026-03-11 06:00. It is UTC without an offset.';
/** No form in which the day and the month could be swapped. */
const WRITTEN_DATES = ['yyyy/M/d', 'd MMM yyyy', 'd MMMM yyyy', 'MMM d, yyyy', 'MMMM d, yyyy', 'd-MMM-yyyy'];

function readTime(given: string): string | null {
  const options = { zone: 'utc', locale: 'en' };
  if (/^\d{4}-\d\d-\d\d/.test(given)) return DateTime.fromISO(given.replace(' ', 'T'), options).toISO();
  const formats = WRITTEN_DATES.flatMap((date) => [date, `${date} H:mm`]);
  return formats.map((format) => DateTime.fromFormat(given, format, options).toISO()).find(Boolean) ?? null;
}
const time = z.string(TIME).transform(readTime).pipe(z.string(TIME));

const degrees = (limit: number, name: string) => {
  const error = `must be a ${name} in decimal degrees, from -${limit} to ${limit}.`;
  return z.number(error).min(-limit, error).max(limit, error);
};
const [latitude, longitude] = [degrees(90, 'latitude'), degrees(180, 'longitude')];
const position = z.tuple([latitude, longitude], 'must be [latitude, longitude], such as [4.5, -1.2].');

const vessel = fields({ mmsi, name: text, flag: text.default('PAN'), category: text.default('fishing') });

const turn = z.preprocess(
  (given) => (typeof given === 'object' ? given : { say: given }),
  fields({
    say: text,
    user: oneOf(USERS).default('panama'),
    in: oneOf(['channel', 'direct']).default('channel'),
    thread: text.default('first'),
  }),
);

/** All that is needed to hold the conversation, and nothing that gives its answer away. */
export const setUpSchema = fields({
  clock: time.prefault('2026-03-11 06:00'),
  model: flag.default(true),
  channel: fields({
    area: text.optional(),
    timezone: text.optional(),
    language: oneOf(LANGUAGES).optional(),
    guests: flag.default(false),
  }).prefault({}),
  data: fields({
    events: listOf(
      fields({ type: eventType, time, at: position, vessel: vessel.optional(), partner: vessel.optional() }),
    ).optional(),
    zones: listOf(
      fields({
        name: text,
        kind: oneOf(['eez', 'mpa']).default('mpa'),
        corners: z.array(position, 'must be a list of [latitude, longitude].').min(3, 'needs at least three.'),
      }),
    ).optional(),
    outage: fields({
      of: oneOf(['events', 'images', 'tracks', 'everything']),
      after: z.int('must be a whole number of requests.').min(0, 'cannot be negative.').default(0),
    }).optional(),
  }).prefault({}),
  turns: listOf(turn),
});
export type SetUp = z.infer<typeof setUpSchema>;

const questionSchema = fields({
  zones: listOf(text).optional(),
  box: z.tuple([longitude, latitude, longitude, latitude], 'must be [west, south, east, north].').optional(),
  near: position.optional(),
  radius: positive.default(20),
  types: listOf(eventType).optional(),
  from: time.optional(),
  to: time.optional(),
  mmsi: mmsi.optional(),
  flag: text.optional(),
  category: text.optional(),
  dark: flag.default(false),
});
/** What the last turn asks, stated exactly. The true answer is computed from it. */
export type Question = z.infer<typeof questionSchema>;

const criterionSchema = z.preprocess(
  (given) => (typeof given === 'object' ? given : { weight: given }),
  fields({
    weight: positive,
    guardrail: flag.default(false),
    judge: text.optional(),
    says: listOf(text).optional(),
    'never-says': listOf(text).optional(),
  }),
);
export type Criterion = z.infer<typeof criterionSchema>;

export const scenarioSchema = fields({
  title: text,
  topic: text.transform((topic) => topic.toLowerCase()),
  author: text,
  live: flag.default(false),
  language: oneOf(LANGUAGES).default('en'),
  ...setUpSchema.shape,
  truth: questionSchema.prefault({}),
  criteria: z.record(z.string(), criterionSchema, 'must give each criterion a weight, such as "event-count: 3".'),
});

/** `id` is the file's name, and `source` its text. */
export type Scenario = z.infer<typeof scenarioSchema> & { id: string; source: string };

import * as z from 'zod';
import { badInput, SkylightError } from '../errors.ts';
import { groupBy } from '../group-by.ts';
import type { Host } from '../host.ts';
import { eventIdOf } from '../links.ts';
import { completeness, type Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { type Collected, orNothing } from '../paging/collect.ts';
import { DAY_MS, HOUR_MS } from '../time/units.ts';
import { creditsOf, isAccountBound } from './api-types.ts';
import { fetchEvents } from './fetch.ts';
import type { EventLookupFigures, Lookup } from './figures.ts';
import { EVENT_TYPES, type EventRecord, eventKey } from './record.ts';
import { briefEvent } from './tally.ts';

const MAX_IDS = 5000;
const IDS_PER_REQUEST = 100;
const LISTED = 5;
/** How far a revision may have moved an event's start. */
const REVISION_MS = HOUR_MS;
/** An id may be stamped with the time of publication, which can be this long after the event's start. */
const PUBLICATION_MS = DAY_MS;
const TYPES_WITH_CHANGING_IDS = EVENT_TYPES.filter((type) => type !== 'detection');

interface Wanted {
  id: string;
  /** Known only for an id that ends in a timestamp. */
  clue?: Clue;
}

/** The event began between `leadMs` before `time` and `REVISION_MS` after it. */
interface Clue {
  time: number;
  leadMs: number;
}

export const getEvents = defineOperation({
  resource: 'events',
  name: 'get',
  description: `Events by id or by pasted Skylight link, with no other filter.
The file's details.lookups says of each id whether it was found, not found, or could not be looked up. An id that ends in ";" and a timestamp is also found after that timestamp has changed, if only one such event began from a day before it to an hour after. With ID@TIME, it is the one that began nearest to TIME, within an hour.`,
  input: z.object({
    id: z.array(z.string().max(1000)).max(MAX_IDS).describe(`Event ids or links, up to ${MAX_IDS}.`),
  }),
  positionals: ['id'],
  examples: [['https://sc-production.skylight.earth/event_id/0b9c1f5e-7a31-4c02-a6d4-52e8f3b17c90']],
  async run(input, host) {
    const wanted = [...new Map(input.id.map(readWanted).map((each) => [each.id, each])).values()];
    const batches = Array.from({ length: Math.ceil(wanted.length / IDS_PER_REQUEST) }, (_, index) =>
      wanted.slice(index * IDS_PER_REQUEST, (index + 1) * IDS_PER_REQUEST),
    );
    const searchAround = createSearchAround(host);
    const answers = (await Promise.all(batches.map((batch) => lookUp(host, batch, searchAround)))).flat();
    const failure = answers.find((answer) => answer.failure)?.failure;
    if (failure && answers.every((answer) => answer.failure)) throw new SkylightError(failure);

    const records = [...new Map(answers.flatMap(({ event }) => (event ? [[event.id, event] as const] : []))).values()];
    const lookups = answers.map(({ id, event, failure }): Lookup => {
      return event ? { id, status: 'found', currentId: event.id } : { id, status: failure ? 'failed' : 'not_found' };
    });
    const counted = (status: Lookup['status']) => lookups.filter((lookup) => lookup.status === status).length;
    const figures: EventLookupFigures = {
      found: counted('found'),
      notFound: counted('not_found'),
      failed: counted('failed'),
      events: records.slice(0, LISTED).map(briefEvent),
    };
    return {
      records,
      figures,
      details: { lookups },
      credits: creditsOf(records),
      private: records.some(({ type }) => isAccountBound(type)),
      ...completeness(failure, notFoundNotes(figures.notFound)),
    };
  },
});

function readWanted(text: string): Wanted {
  const [, idOrLink = text, time] = /^(.+)@(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))$/.exec(text) ?? [];
  const id = eventIdOf(idOrLink);
  if (!id || id.includes('://')) {
    throw badInput('not_an_event', 'That is neither an event id nor a link with /event_id/ in it.', text.slice(0, 80));
  }
  const stamp = id.slice(eventKey(id).length + 1);
  if (!stamp) return { id };
  const epochMs = Number(stamp) < 1e11 ? Number(stamp) * 1000 : Number(stamp);
  const [began, stamped] = [Date.parse(time ?? ''), epochMs || Date.parse(stamp)];
  if (began) return { id, clue: { time: began, leadMs: REVISION_MS } };
  return stamped ? { id, clue: { time: stamped, leadMs: PUBLICATION_MS } } : { id };
}

type SearchAround = (clue: Clue) => Promise<Collected<EventRecord>>;

async function lookUp(host: Host, batch: Wanted[], searchAround: SearchAround) {
  const byId = await orNothing(fetchEvents(host, { types: EVENT_TYPES, ids: batch.map(({ id }) => id) }));
  const found = groupBy(byId.rows, ({ id }) => [id]);
  return Promise.all(
    batch.map(async ({ id, clue }) => {
      const event = found.get(id)?.[0];
      if (event) return { id, event };
      if (byId.failure || !clue) return { id, failure: byId.failure };
      const around = await searchAround(clue);
      const revised = revisionOf(id, clue, around);
      return revised ? { id, event: revised } : { id, failure: around.failure };
    }),
  );
}

function revisionOf(
  id: string,
  { time, leadMs }: Clue,
  { rows, failure }: Collected<EventRecord>,
): EventRecord | undefined {
  const after = (event: EventRecord) => Date.parse(event.time) - time;
  const [nearest, another] = rows
    .filter((event) => eventKey(event.id) === eventKey(id) && after(event) >= -leadMs && after(event) <= REVISION_MS)
    .sort((a, b) => Math.abs(after(a)) - Math.abs(after(b)));
  // Two meetings of the same vessels can share a key, and a time of publication does not tell them apart.
  return leadMs === PUBLICATION_MS && (another || failure) ? undefined : nearest;
}

/** Reads the world's events around a clue. Clues of the same hour, or day if that is their lead, share one search. */
function createSearchAround(host: Host): SearchAround {
  const searches = new Map<string, ReturnType<SearchAround>>();
  return ({ time, leadMs }) => {
    const start = Math.floor(time / leadMs) * leadMs;
    const began = [start - leadMs, start + leadMs + REVISION_MS] as const;
    const search =
      searches.get(began.join()) ?? orNothing(fetchEvents(host, { types: TYPES_WITH_CHANGING_IDS, began })).catch(aged);
    searches.set(began.join(), search);
    return search;
  };
}

/** An event older than Skylight keeps is simply not found. */
function aged(error: unknown): Collected<EventRecord> {
  if (error instanceof SkylightError && error.failure.code === 'beyond_retention') return { rows: [] };
  throw error;
}

function notFoundNotes(count: number): Note[] {
  const message = `${count} not found: withdrawn, older than Skylight keeps, another account's, or mistyped.`;
  return count > 0 ? [{ code: 'not_found', message, count }] : [];
}

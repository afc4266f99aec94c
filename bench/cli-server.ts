import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const CAP = 10_000;
const DAY_MS = 86_400_000;
const WINDOW_DAYS = 30;

type DateFilter = { gte?: string; lt?: string } | undefined;

/** An event search so cheap that it is never the limit: records are serialised and sorted ahead of time. */
export async function startEventServer(count: number, latencyMs: number) {
  const to = Date.now() - DAY_MS;
  const from = to - WINDOW_DAYS * DAY_MS;
  const events = Array.from({ length: count }, (_, index) => makeEvent(index, from)).sort(
    (a, b) => b.updated - a.updated,
  );
  const serialised = Buffer.from(events.map(({ json }) => `${json},`).join(''));
  const offsets = [0];
  for (const { json } of events) offsets.push(Number(offsets.at(-1)) + json.length + 1);
  const times = Float64Array.from(events, ({ updated }) => updated);
  const firstBefore = (time: number): number => times.findLastIndex((updated) => updated >= time) + 1;
  const seen = { bodies: [] as string[], mostInFlight: 0 };
  let inFlight = 0;
  const server = createServer(async (request, response) => {
    seen.mostInFlight = Math.max(seen.mostInFlight, ++inFlight);
    const due = sleep(latencyMs);
    const body = await text(request);
    seen.bodies.push(body);
    const { startTime, updated, limit, offset = 0 } = JSON.parse(body).variables.input;
    const [began, changed] = [rangeOf(startTime), rangeOf(updated)];
    // Every event began in the window, so unless a request cuts that, its matches are one run of the sorted events.
    if (began[0] > from || began[1] < to) throw new Error('This server does not search within its window.');
    const [first, end] = [firstBefore(changed[1]), firstBefore(changed[0])];
    const [start, stop] = [Math.min(first + offset, end), Math.min(first + offset + limit, end)];
    const records = serialised.subarray(offsets[start], Math.max(Number(offsets[start]), Number(offsets[stop]) - 1));
    await due;
    inFlight--;
    response.setHeader('content-type', 'application/json');
    response.write(`{"data":{"searchEventsV2":{"meta":{"total":${Math.min(CAP, end - first)}},"records":[`);
    response.write(records);
    response.end(']}}}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const window = ['--from', new Date(from).toISOString(), '--to', new Date(to).toISOString()];
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`,
    /** Finds every event. */
    search: ['events', 'search', '--bbox', '0,0,10,10', '--type', 'fishing', ...window],
    seen,
    close: () => server.close(),
  };
}

function rangeOf(filter: DateFilter): [number, number] {
  return [filter?.gte ? Date.parse(filter.gte) : -Infinity, filter?.lt ? Date.parse(filter.lt) : Infinity];
}

/** As Skylight writes it, with microseconds and an offset. */
const spelled = (time: number): string => new Date(time).toISOString().replace('Z', '000+00:00');

function makeEvent(index: number, from: number) {
  const random = (salt: number) => Math.abs(Math.sin((index + 1) * salt) * 43_758.5453) % 1;
  const time = from + Math.floor(random(1.1) * WINDOW_DAYS * DAY_MS);
  const updated = time + Math.floor((random(2.3) * DAY_MS) / 4);
  const start = { time: spelled(time), point: { lat: random(3.7) * 10, lon: random(4.9) * 10 } };
  const ship = index % 3000;
  const vessel0 = {
    mmsi: 999_000_000 + ship,
    name: `VESSEL ${ship}`,
    countryCode: ['PAN'],
    category: 'fishing',
    length: 40,
  };
  const record = {
    eventId: crypto.randomUUID(),
    eventType: 'fishing_activity_history',
    createdAt: spelled(updated),
    updatedAt: spelled(updated),
    start,
    end: { ...start, time: spelled(time + 600_000) },
    vessels: { vessel0: { ...vessel0, imo: null, displayName: vessel0.name, class: 'vessel' }, vessel1: null },
    aoiFeatureConfiguration: null,
    eventDetails: { fishingScore: random(5.3) },
  };
  return { updated, json: JSON.stringify(record) };
}

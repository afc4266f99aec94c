import { tmpdir } from 'node:os';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EventRecord } from '../skylight/events/record.ts';
import { eventLink } from '../skylight/links.ts';
import type { ResultFile } from '../skylight/result.ts';
import { createMapRenderer } from '../worker/answer/map/renderer.ts';

const TIME = '2026-03-11T06:00:00.000Z';
const TYPES = ['fishing', 'fishing', 'fishing', 'detection', 'rendezvous'] as const;

/** Events spread evenly over Indonesia's seas, which leaves the fewest marks to merge and the most coast to draw. */
function resultFile(count: number): Uint8Array {
  const records = Array.from(
    { length: count },
    (_, i): EventRecord => ({
      id: `event-${i}`,
      type: TYPES[i % TYPES.length] ?? 'fishing',
      time: TIME,
      lat: -11 + 17 * ((i * 0.754877666) % 1),
      lon: 95 + 46 * ((i * 0.569840291) % 1),
      vessels: [{ mmsi: String(999_000_000 + (i % 5000)), name: 'BENCH VESSEL', flag: 'IDN', category: 'fishing' }],
      details: {},
      createdAt: TIME,
      updatedAt: TIME,
      link: eventLink('https://skylight.example', `event-${i}`),
    }),
  );
  const file: ResultFile = {
    ...{ command: 'events search', args: [], file: 'events.json', count, complete: true, queriedAt: TIME },
    ...{ notes: [], credits: [], private: false, figures: { newest: records.slice(0, 5) }, records },
  };
  return Buffer.from(JSON.stringify(file));
}

const renderer = createMapRenderer({ dataDir: tmpdir() });

async function measure(label: string, count: number): Promise<number> {
  const files = [resultFile(count)];
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  await sleep(10);
  const start = performance.now();
  const picture = await renderer.render({ files, language: 'en' });
  const milliseconds = performance.now() - start;
  stalls.disable();
  const size = `${Math.round((picture?.png.length ?? 0) / 1000)} KB`;
  console.log(
    `${label}: ${Math.round(milliseconds)} ms, ${size}, longest stall of the caller ${Math.round(stalls.max / 1e6)} ms`,
  );
  return milliseconds;
}

await measure('100 events, new thread', 100);
const small = await measure('100 events', 100);
const medium = await measure('10,000 events', 10_000);
const large = await measure('200,000 events', 200_000);
console.log(
  `10,000 take ${(medium / small).toFixed(1)}x as long as 100; 200,000 take ${(large / medium).toFixed(1)}x as long as 10,000`,
);
await renderer.close();

import type { From } from '../rig/support.ts';
import { areaFile, FORMATS, MMSI, mmsis, POSITION, SEARCHES } from './inputs.ts';

export interface Step extends Pick<From, 'files'> {
  text: string;
  /** What only a good answer says, so that a quick refusal is never timed. */
  expect: RegExp;
  /** Its row. Without one, the step only prepares for the next. */
  feature?: string;
  /** What follows the text, and has a row of its own. */
  brings?: 'map' | 'file';
}

const step = (text: string, expect: RegExp, more?: Partial<Step>): Step => ({ text, expect, feature: text, ...more });

const search = (text: string, feature = text): Step => step(text, /Queried/, { feature, brings: 'map' });

function searchAndExport({ size, region, when }: (typeof SEARCHES)[number]): Step[] {
  return [
    ...['dark', 'rendezvous', 'fishing', 'events'].map((kind) =>
      search(`${kind} ${region} ${when}`, `${kind}: ${size}`),
    ),
    ...FORMATS.map((format) =>
      step(`export ${format}`, /export/i, { feature: `export ${format}: ${size}`, brings: 'file' }),
    ),
  ];
}

function watchList(count: number): Step[] {
  const files = [
    { name: 'watch.csv', bytes: ['MMSI,Reason', ...mmsis(count).map((mmsi) => `${mmsi},tip`)].join('\n') },
  ];
  const named = (command: string): Partial<Step> => ({ feature: `${command}: ${count} watched vessels` });
  return [
    step('watch add', new RegExp(`\\b${count}\\b`), { ...named('watch add'), files }),
    step('watch list', new RegExp(MMSI), named('watch list')),
    step('brief Indonesia', /Queried/, { ...named('brief'), brings: 'map' }),
    step(`watch remove ${MMSI}`, new RegExp(MMSI), named('watch remove')),
  ];
}

function sector(corners: number): Step[] {
  const size = `${corners.toLocaleString('en-US')} corners`;
  const files = [{ name: 'bank.geojson', bytes: areaFile(corners) }];
  return [
    step('area add bank', /bank/, { feature: `area add: ${size}`, files }),
    search('fishing bank last 30 days', `fishing: a sector of ${size}`),
    step('area list', /bank/, { feature: `area list: ${size}` }),
    step('area remove bank', /bank/, { feature: `area remove: ${size}` }),
  ];
}

const longThread = Array.from({ length: 200 }, (_, index) =>
  step('What is going on off Panama?', /I count \d+ events/, {
    feature: [2, 20, 200].includes(index + 1) ? `free text: turn ${index + 1} of a thread` : undefined,
    brings: 'map',
  }),
);

/** Each is held by a new person, in a conversation of their own. */
export const CONVERSATIONS: Record<string, Step[]> = {
  settings: [
    step('help', /This list/),
    step('status', /signed in/i),
    step('set area Panama', /Panama/),
    step('set timezone America/Panama', /America\/Panama/),
    step('set language English', /English/),
    step('stop', /stop|running/i),
    step('login', /sign/i),
    step('logout', /sign/i),
  ],
  'look-ups': [
    step(`where ${POSITION}`, /Panama/),
    step(`near ${POSITION} 100nm`, /Queried/, { brings: 'map' }),
    step(`vessel ${MMSI}`, /Queried/, { brings: 'map' }),
    step('entries Coiba Ridge Watch last 30 days', /Queried/, { brings: 'map' }),
  ],
  orders: [
    step('digest add daily 0600 UTC Panama', /06:00/),
    step('digest list', /06:00/),
    step('digest edit 1 0700', /07:00/),
    step('digest pause 1', /pause/i),
    step('digest resume 1', /07:00/),
    step('digest remove 1', /remove/i),
    step('alert add dark Panama', /Panama/),
    step('alert list', /Panama/),
    step('alert remove 1', /remove/i),
  ],
  ...Object.fromEntries(SEARCHES.map((each) => [`search ${each.size}`, searchAndExport(each)])),
  ...Object.fromEntries([5, 50, 500].map((count) => [`watch ${count}`, watchList(count)])),
  ...Object.fromEntries([900, 9000, 90_000].map((corners) => [`sector ${corners}`, sector(corners)])),
  thread: [...longThread, step('export csv', /export/i, { feature: 'export csv: after 200 turns', brings: 'file' })],
};

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchCommand } from '../commands/grammar.ts';
import { parseAlert, parseDigest } from './grammar.ts';
import { EVERY_DAY as all, WORKING_DAYS } from './schedule.ts';

const fiji = { days: all, times: [360], zone: 'fiji time', area: 'fiji eez', kinds: ['dark', 'rendezvous'] };

test.each([
  ['every day 0600 fiji time, fiji eez, dark + rendezvous', fiji],
  ['daily at 6 am fiji time fiji eez dark and rendezvous', fiji],
  ['dark + rendezvous in fiji eez, every morning at 06:00, fiji time.', { ...fiji, zone: 'fiji time' }],
  ['weekdays 7:30 UTC+05:30, eez:8423', { days: WORKING_DAYS, times: [450], zone: 'UTC+05:30', area: 'eez:8423' }],
  ['Mon-Fri 1830Z', { days: WORKING_DAYS, times: [1110], zone: 'UTC' }],
  ['weekly 0800', { days: [1], times: [480] }],
  ['every Monday and Thursday at 8pm WIB', { days: [1, 4], times: [1200], zone: 'WIB' }],
  ['weekly viernes 6h30, Costa Rica', { days: [5], times: [390], area: 'Costa Rica' }],
  ['twice a day 0600/1800 ghana', { times: [360, 1080], area: 'ghana' }],
  ['twice a day 1900', { times: [420, 1140] }],
  ['0600, sector 1200', { times: [360], area: 'sector 1200' }],
  ['daily 2400, Bonaire, Saba', { days: all, times: [0], area: 'Bonaire, Saba' }],
  ['daily 2560', { days: all, times: [] }],
  ['daily 0600Z fiji time', { days: all, times: [360], zone: 'UTC', area: 'fiji time' }],
  ['daily 0600 narnia time ghana', { days: all, times: [360], zone: 'narnia time', area: 'ghana' }],
  [
    'daily 0600, ask: Who met on Monday at 0300, off Fiji?',
    { days: all, times: [360], question: 'Who met on Monday at 0300, off Fiji?' },
  ],
])('reads the digest %s', (text, words) => {
  expect(parseDigest(text)).toEqual({ kinds: [], ...words });
});

test.each([
  ['rendezvous in fiji', { kinds: ['rendezvous'], area: 'fiji', watched: false }],
  ['watched', { kinds: [], watched: true }],
  ['fishing by watched vessels, galapagos', { kinds: ['fishing'], area: 'galapagos', watched: true }],
])('reads the alert %s', (text, words) => {
  expect(parseAlert(text)).toEqual(words);
});

test('a word that is not understood is never dropped, wherever it stands', () => {
  const known = fc.shuffledSubarray(['every day', '0600', 'fiji time', ',', 'ghana', 'dark', '+', 'at', 'monday']);
  fc.assert(
    fc.property(known, fc.nat(9), (words, at) => {
      const { area, zone } = parseDigest(words.toSpliced(at, 0, 'except').join(' '));
      expect(`${area} ${zone}`).toContain('except');
    }),
    { seed: 6, numRuns: 200 },
  );
});

test('only adding can be proposed, and a sentence that merely begins like a command is none', () => {
  const clock = { now: new Date(), timeZone: 'UTC' };
  const standing = (text) => {
    const invocation = matchCommand(text, clock);
    return invocation && [invocation.access, Boolean(invocation.preview)];
  };
  for (const text of ['digest add daily 0600', 'digest daily 0600', 'alert add watched', 'add 999000101 to VOI']) {
    expect([text, standing(text)]).toEqual([text, ['member', true]]);
  }
  for (const text of [
    'digest pause #2',
    'remove alert 1',
    'digest take over',
    'digest edit 1 0800',
    'watch remove 1',
  ]) {
    expect([text, standing(text)]).toEqual([text, ['member', false]]);
  }
  for (const text of ['digest this for me', 'digest pause 2 until monday', 'watch out for tankers', 'alert me']) {
    expect([text, standing(text)]).toEqual([text, undefined]);
  }
});

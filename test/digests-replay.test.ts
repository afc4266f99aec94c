import isInside from '@turf/boolean-point-in-polygon';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { demoZones } from '../simulator/zones.ts';
import { formatPosition } from '../skylight/geo/position.ts';
import { startDigestsRig } from './support/digests-rig.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];
/** New York's clocks go forward on the twelfth day. */
const START = Date.parse('2026-02-25T00:00:00Z');
const END = START + 30 * DAY;
const during = (from, to) => (time) => time >= START + from * DAY && time < START + to * DAY;
const isSkylightDown = during(5, 7);
const areWorkersDown = during(18, 20.5);

const stem = (id) => id.replace(/;\d{10}$/, '');
const isDark = ({ eventDetails }) => eventDetails.detectionType === 'dark';
const isMeeting = ({ eventType }) => eventType.endsWith('rendezvous');
const placeAndTime = ({ start }) =>
  `${DateTime.fromISO(start.time, { zone: 'UTC' }).toFormat('d MMM HH:mm')} ${formatPosition(start.point)}`;

/** Each digest: its command, the local hours and weekday at which it is due, and the events that it covers. */
const CHANNELS = [
  {
    platform: 'slack',
    territory: 'Ghana',
    digests: [
      ['every day 0600 America/New_York, ghana', 'America/New_York', [6], () => true],
      ['every day 0200Z, ghana, dark', 'UTC', [2], isDark],
    ],
  },
  {
    platform: 'teams',
    territory: 'Fiji',
    digests: [
      [
        'twice a day 0600 1800 UTC+12, fiji, dark + rendezvous',
        'UTC+12',
        [6, 18],
        (each) => isDark(each) || isMeeting(each),
      ],
      ['weekly monday 0900 fiji time, fiji', 'Pacific/Fiji', [9], () => true, 1],
    ],
  },
];

test('over 30 days every due digest posts once, every event is briefed once, and every withdrawal is reported', async () => {
  const rig = await startDigestsRig({ start: START, workers: 2 });
  const { world } = rig.simulator;
  let now = START;
  rig.simulator.intercept(() => (isSkylightDown(now) ? { kind: 'error', message: 'down' } : undefined));
  const channels = CHANNELS.map(({ digests, ...channel }) => ({
    ...channel,
    zone: demoZones.features.find(({ properties }) => properties.territory === channel.territory),
    digests: digests.map(([command, zone, hours, covers, weekday]) => ({ command, zone, hours, covers, weekday })),
    /** By the stem of its id, each event that a digest should have carried, as it then looked. */
    owed: new Map(),
    briefed: [],
    corrections: [],
  }));
  for (const { platform, digests } of channels) {
    for (const { command } of digests) await rig.say(`digest add ${command}`, { chat: rig[platform] });
  }

  const tally = { posts: 0, unchecked: 0, catchUps: 0, late: 0 };
  const corrected = { withdrawn: new Set(), matched: new Set(), renamed: new Set() };

  /** Works out from the simulator's own truth what a digest that runs now must carry. */
  function owe(channel, digest) {
    const inZone = ({ point }) => isInside([point.lon, point.lat], channel.zone);
    const window = { from: new Date(START - 2 * DAY), to: new Date(now) };
    const present = world.events(window).filter(({ start, end }) => inZone(start) || (end && inZone(end)));
    for (const event of present) {
      const opened = Math.min(...channel.digests.filter((each) => each.covers(event)).map((each) => each.first ?? END));
      const isInScope = Date.parse(event.start.time) >= opened - DAY || Date.parse(event.createdAt) >= opened;
      const was = channel.owed.get(stem(event.eventId));
      if (!was && isInScope && digest.covers(event)) channel.owed.set(stem(event.eventId), event);
      if (was && digest.covers(was) && isDark(was) && !isDark(event)) corrected.matched.add(was);
      if (was && was.eventId !== event.eventId) corrected.renamed.add(was);
    }
    for (const { eventId } of world.withdrawn(window)) {
      const was = channel.owed.get(stem(eventId));
      if (was && digest.covers(was)) corrected.withdrawn.add(was);
    }
  }

  async function read(channel, post) {
    channel.briefed.push(...(await rig.eventsIn(post)).map(stem));
    const text = (await rig.attachment(post, 'brief.txt')) ?? post.text;
    for (const [, kind, time, place] of text.matchAll(
      /(Withdrawn|Now matched to AIS):.*?(\d+ \w{3} \d\d:\d\d) UTC.*?(\d\d°.*[EW])/g,
    )) {
      channel.corrections.push(`${kind} ${time} ${place}`);
    }
    tally.posts += 1;
    tally.unchecked += Number(post.text.includes('Could not check, which'));
    tally.catchUps += Number(post.text.includes('This was due'));
    tally.late += Number(post.text.includes('(late)'));
    expect(post.text.includes('Could not check, which')).toBe(isSkylightDown(now));
  }

  for (now = START + HOUR; now <= END; now += HOUR) {
    for (const digest of channels.flatMap(({ digests }) => digests)) {
      const { hour, weekday } = DateTime.fromMillis(now, { zone: digest.zone });
      digest.isDue ||= digest.hours.includes(hour) && (digest.weekday ?? weekday) === weekday;
      if (digest.isDue) digest.first ??= now;
    }
    if (areWorkersDown(now)) continue;
    const before = new Set([...rig.slack.messages, ...rig.teams.messages]);
    await rig.fireAt(now);
    // Every fifth day, a worker is replaced just as a digest has been queued.
    if ((now - START) % (5 * DAY) === 6 * HOUR) await rig.restart(Math.floor((now - START) / DAY) % 2);
    await rig.settled();
    for (const channel of channels) {
      const posts = rig[channel.platform].messages.filter((message) => !before.has(message));
      const due = channel.digests.filter(({ isDue }) => isDue);
      const labels = due.map((digest) => `Digest ${channel.digests.indexOf(digest) + 1}`);
      expect([new Date(now), posts.map(({ text }) => /Digest \d/.exec(text)?.[0]).sort()]).toEqual([
        new Date(now),
        labels,
      ]);
      for (const post of posts) await read(channel, post);
      for (const digest of due) {
        digest.isDue = false;
        if (!isSkylightDown(now)) owe(channel, digest);
      }
    }
  }

  for (const { owed, briefed, corrections } of channels) {
    expect(briefed.toSorted()).toEqual([...owed.keys()].sort());
    const own = (events, kind) =>
      [...events].filter((each) => owed.has(stem(each.eventId))).map((each) => `${kind} ${placeAndTime(each)}`);
    const expected = [...own(corrected.withdrawn, 'Withdrawn'), ...own(corrected.matched, 'Now matched to AIS')];
    expect(corrections.toSorted()).toEqual(expected.sort());
  }
  const sizes = Object.fromEntries(Object.entries(corrected).map(([kind, { size }]) => [kind, size]));
  // The month must hold some of everything, or the checks above would prove nothing.
  for (const [what, count] of Object.entries({ ...tally, ...sizes })) expect(count, what).toBeGreaterThan(1);
}, 300_000);

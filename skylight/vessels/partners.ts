import * as z from 'zod';
import { describeFinding } from '../events/caveats.ts';
import { resolveFilter } from '../events/filters.ts';
import { findEvents } from '../events/find.ts';
import { briefEvent } from '../events/tally.ts';
import { groupBy } from '../group-by.ts';
import { defineOperation } from '../operation.ts';
import { areaFlags, resolveArea } from '../regions/area.ts';
import { rangeOf } from '../scope.ts';
import { resolveWindow, windowFlags } from '../time/window.ts';
import type { PartnerFigures } from './figures.ts';
import { mmsiField, parseMmsi } from './identifiers.ts';

const LISTED_PARTNERS = 15;
const LISTED_DARK = 3;

export const vesselPartners = defineOperation({
  resource: 'vessels',
  name: 'partners',
  description: `Whom a vessel met, and when, whichever side of the rendezvous it was on.
The default is worldwide, for the last 30 days; an area makes it quicker. Dark rendezvous have no known partner and are counted apart.`,
  input: z.object({ mmsi: mmsiField, ...areaFlags, ...windowFlags }),
  positionals: ['mmsi'],
  examples: [['999000101', '--when', 'last 60d']],
  async run(input, host) {
    const mmsi = parseMmsi(input.mmsi);
    const filter = await resolveFilter({ type: ['rendezvous', 'dark-rendezvous'], mmsi: [mmsi] });
    const area = await resolveArea(input, host);
    const window = resolveWindow(input, host, area, 'last 30d');
    const { rows: events, failure } = await findEvents(host, { filter, area, began: rangeOf(window, host) });
    const dark = events.filter(({ type }) => type === 'dark-rendezvous');
    const meetings = events
      .filter(({ type }) => type === 'rendezvous')
      .map((event) => ({ event, partner: event.vessels.find((vessel) => vessel.mmsi !== mmsi) }));
    const byPartner = groupBy(meetings, ({ partner }) => (partner ? [partner.mmsi ?? `${partner.name}`] : []));
    const partners = [...byPartner.values()].flatMap((own) => {
      const [last, first] = [own[0], own.at(-1)];
      if (!last || !first) return [];
      const { mmsi, name, flag } = last.partner ?? {};
      const { time, link } = last.event;
      return { mmsi, name, flag, meetings: own.length, first: first.event.time, last: time, link };
    });
    const subject = events[0]?.vessels.find((vessel) => vessel.mmsi === mmsi);
    const figures: PartnerFigures = {
      vessel: subject && { mmsi, name: subject.name, flag: subject.flag },
      meetings: meetings.length,
      partnerCount: partners.length,
      darkRendezvous: dark.length,
      partners: partners.slice(0, LISTED_PARTNERS),
      newestDark: dark.slice(0, LISTED_DARK).map(briefEvent),
    };
    const finding = await describeFinding(host, { filter, area, window, events, failure });
    return { ...finding, records: events, figures, details: { partners } };
  },
});

import { type Phrase, say } from '../../../core/language.ts';
import { partnerFiguresSchema } from '../../../skylight/vessels/figures.ts';
import { countOfType } from '../event-names.ts';
import { andMore, joinLines, linkSpan } from '../format-text.ts';
import { formatTime } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import { columnNames, listing, table } from '../table.ts';
import { bounded, nothing, vesselCount } from './counts.ts';
import { describing, lead, scopeOf } from './finding.ts';

const MOST_NAMED = 3;
const PHRASES = {
  met: {
    en: '{meetings} with {vessels}',
    es: '{meetings} con {vessels}',
    fr: '{meetings} avec {vessels}',
    pt: '{meetings} com {vessels}',
    id: '{meetings} dengan {vessels}',
  },
  none: {
    en: 'Skylight recorded no rendezvous with another AIS vessel',
    es: 'Skylight no registró encuentros con otro buque con AIS',
    fr: "Skylight n'a enregistré aucune rencontre avec un autre navire AIS",
    pt: 'o Skylight não registrou encontros com outra embarcação com AIS',
    id: 'Skylight tidak mencatat pertemuan dengan kapal ber-AIS lain',
  },
  dark: {
    en: 'Also {dark}, with no second vessel observed.',
    es: 'Además, {dark}, sin segundo buque observado.',
    fr: 'En outre, {dark}, sans second navire observé.',
    pt: 'Além disso, {dark}, sem segunda embarcação observada.',
    id: 'Selain itu {dark}, tanpa kapal kedua yang teramati.',
  },
  meetings: { en: 'Meetings', es: 'Encuentros', fr: 'Rencontres', pt: 'Encontros', id: 'Pertemuan' },
  latest: { en: 'Latest', es: 'Último', fr: 'Dernière', pt: 'Último', id: 'Terakhir' },
} satisfies Record<string, Phrase>;

export const describePartners = describing(partnerFiguresSchema, (figures, summary, reader) => {
  const { language } = reader;
  const { meetings, partnerCount, darkRendezvous, partners } = figures;
  const met = say(PHRASES.met, language, {
    meetings: bounded(countOfType('rendezvous', meetings, language), summary, language),
    vessels: vesselCount(partnerCount, language),
  });
  const dark = bounded(countOfType('dark-rendezvous', darkRendezvous, language), summary, language);
  const columns = [
    ...columnNames(['number', 'vessel'], language),
    say(PHRASES.meetings, language),
    say(PHRASES.latest, language),
  ];
  const named = partners
    .slice(0, MOST_NAMED)
    .map((partner) => [linkSpan(vesselLabel(partner, language), partner.link)]);
  return {
    lead: lead(
      scopeOf(summary, reader),
      meetings > 0 ? met : nothing(say(PHRASES.none, language), summary, language),
      darkRendezvous > 0 ? say(PHRASES.dark, language, { dark }) : undefined,
    ),
    inBrief:
      named.length > 0
        ? [
            ...joinLines(named, ', '),
            { text: partnerCount > named.length ? ` ${andMore(partnerCount - named.length, language)}.` : '.' },
          ]
        : undefined,
    listing: listing(partners, { ...summary, count: partnerCount }, language, (shown) =>
      table(
        columns,
        shown.map((partner, index) => [
          String(index + 1),
          vesselLabel(partner, language),
          partner.meetings.toLocaleString(language),
          linkSpan(formatTime(partner.last, reader), partner.link),
        ]),
      ),
    ),
  };
});

import type { Line } from '../../../core/answer.ts';
import { type Language, type Phrase, say } from '../../../core/language.ts';
import { groupBy } from '../../../skylight/group-by.ts';
import {
  type VesselFigures,
  vesselFiguresSchema,
  vesselSearchFiguresSchema,
} from '../../../skylight/vessels/figures.ts';
import { fieldName } from '../field-names.ts';
import { capitalise, inert, linkSpan, listSome } from '../format-text.ts';
import { formatDay, formatTimeAndAge } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import { columnNames, listing, table } from '../table.ts';
import { bounded, nothing } from './counts.ts';
import { describing, lead, scopeOf } from './finding.ts';
import { lastPositionText } from './positions.ts';

const FACTS = ['name', 'flag', 'imo', 'callSign', 'vesselType', 'lengthM'] as const;
const MOST_LISTED = 3;
const PHRASES = {
  unknown: {
    en: 'no source knows this vessel',
    es: 'ninguna fuente conoce este buque',
    fr: 'aucune source ne connaît ce navire',
    pt: 'nenhuma fonte conhece esta embarcação',
    id: 'tidak ada sumber yang mengenal kapal ini',
  },
  formerly: {
    en: 'Formerly: {list}',
    es: 'Antes: {list}',
    fr: 'Auparavant : {list}',
    pt: 'Anteriormente: {list}',
    id: 'Sebelumnya: {list}',
  },
  until: { en: 'until {day}', es: 'hasta {day}', fr: "jusqu'au {day}", pt: 'até {day}', id: 'hingga {day}' },
  conflict: {
    en: 'Sources differ: {list}',
    es: 'Las fuentes difieren: {list}',
    fr: 'Les sources divergent : {list}',
    pt: 'As fontes divergem: {list}',
    id: 'Sumber berbeda: {list}',
  },
  owners: {
    en: 'Owners: {list}',
    es: 'Propietarios: {list}',
    fr: 'Propriétaires : {list}',
    pt: 'Proprietários: {list}',
    id: 'Pemilik: {list}',
  },
  authorisations: {
    en: 'Authorisations: {list}',
    es: 'Autorizaciones: {list}',
    fr: 'Autorisations : {list}',
    pt: 'Autorizações: {list}',
    id: 'Otorisasi: {list}',
  },
  noRecord: {
    en: 'no record found, which does not show that there is none',
    es: 'sin registro, lo que no demuestra que no existan',
    fr: "aucune donnée trouvée, ce qui ne prouve pas qu'il n'y en a pas",
    pt: 'nenhum registro encontrado, o que não prova que não existam',
    id: 'tidak ada catatan, tetapi belum tentu tidak ada',
  },
  listed: {
    en: 'IUU lists: listed {n} {n|time|times} ({source})',
    es: 'Listas INDNR: incluido {n} {n|vez|veces} ({source})',
    fr: 'Listes INN : inscrit {n} fois ({source})',
    pt: 'Listas INN: incluída {n} {n|vez|vezes} ({source})',
    id: 'Daftar IUU: tercantum {n} kali ({source})',
  },
  lately: {
    en: ', including in the last year',
    es: ', también en el último año',
    fr: ', y compris depuis un an',
    pt: ', inclusive no último ano',
    id: ', termasuk dalam setahun terakhir',
  },
  unlisted: {
    en: 'IUU lists: no listing found ({source})',
    es: 'Listas INDNR: no figura ({source})',
    fr: 'Listes INN : aucune inscription trouvée ({source})',
    pt: 'Listas INN: não consta ({source})',
    id: 'Daftar IUU: tidak ditemukan ({source})',
  },
  matches: {
    en: '{n} {n|vessel matches|vessels match}',
    es: '{n} {n|buque coincide|buques coinciden}',
    fr: '{n} {n|navire correspond|navires correspondent}',
    pt: '{n} {n|embarcação corresponde|embarcações correspondem}',
    id: '{n} kapal cocok',
  },
  which: {
    en: 'Which one? Ask again with its MMSI.',
    es: '¿Cuál? Pregunte de nuevo con su MMSI.',
    fr: 'Lequel ? Redemandez avec son MMSI.',
    pt: 'Qual delas? Pergunte de novo com o MMSI.',
    id: 'Yang mana? Tanyakan lagi dengan MMSI-nya.',
  },
  noMatch: {
    en: 'no matching vessel in what was searched',
    es: 'ningún buque coincide en lo consultado',
    fr: 'aucun navire correspondant dans les données consultées',
    pt: 'nenhuma embarcação corresponde no que foi consultado',
    id: 'tidak ada kapal yang cocok dalam data yang dicari',
  },
  lastSeen: {
    en: 'Last seen',
    es: 'Visto por última vez',
    fr: 'Vu en dernier',
    pt: 'Vista por último',
    id: 'Terakhir terlihat',
  },
} satisfies Record<string, Phrase>;

export const describeVessel = describing(vesselFiguresSchema, (figures, summary, reader) => {
  const { language } = reader;
  const { vessel, lastPosition } = figures;
  if (!vessel)
    return { lead: lead(scopeOf(summary, reader), nothing(say(PHRASES.unknown, language), summary, language)) };
  const items = [
    ...factsBySource(figures, language),
    ...historyOf(figures, language),
    ...registryOf(figures, language),
  ];
  return {
    lead: [
      { ...linkSpan(vesselLabel(vessel, language), vessel.link), style: 'bold' },
      { text: `. ${lastPositionText(lastPosition, summary, reader)}` },
    ],
    details: items.length > 0 ? [{ type: 'list', items: items.map((text): Line => [{ text }]) }] : [],
  };
});

function factsBySource({ vessel, sources }: VesselFigures, language: Language): string[] {
  const facts = FACTS.flatMap((field) => {
    const value = vessel?.[field];
    if (value === undefined) return [];
    const written = typeof value === 'number' ? `${value.toLocaleString(language)} m` : inert(value, 40);
    return { source: inert(sources[field] ?? '?'), text: `${fieldName(field, language)} ${written}` };
  });
  const bySource = groupBy(facts, ({ source }) => [source]);
  return [...bySource].map(([source, own]) => `${source}: ${own.map(({ text }) => text).join(', ')}`);
}

function until({ to }: { to?: string }, language: Language): string[] {
  return to ? [say(PHRASES.until, language, { day: formatDay(to, language) })] : [];
}

function historyOf({ conflicts, formerIdentities }: VesselFigures, language: Language): string[] {
  const claims = conflicts.map(
    ({ field, value, source }) => `${fieldName(field, language)} ${inert(value, 40)} (${inert(source)})`,
  );
  const former = formerIdentities.map((identity) =>
    [vesselLabel(identity, language), ...until(identity, language)].join(' '),
  );
  return [
    ...(claims.length > 0
      ? [say(PHRASES.conflict, language, { list: listSome(claims, 2 * MOST_LISTED, language) })]
      : []),
    ...(former.length > 0
      ? [say(PHRASES.formerly, language, { list: listSome([...new Set(former)], MOST_LISTED, language) })]
      : []),
  ];
}

function registryOf({ owners, authorisations, iuu }: VesselFigures, language: Language): string[] {
  const line = (phrase: Phrase, items: string[] | undefined) =>
    items &&
    say(phrase, language, {
      list: listSome([...new Set(items)], MOST_LISTED, language) || say(PHRASES.noRecord, language),
    });
  const listed =
    iuu &&
    say(iuu.timesListed > 0 ? PHRASES.listed : PHRASES.unlisted, language, {
      n: iuu.timesListed,
      source: inert(iuu.source),
    });
  return [
    line(
      PHRASES.owners,
      owners?.map((owner) => `${inert(owner.name)} (${[inert(owner.source), ...until(owner, language)].join(', ')})`),
    ),
    line(
      PHRASES.authorisations,
      authorisations?.map((period) => [inert(period.source), ...until(period, language)].join(' ')),
    ),
    listed && listed + (iuu.listedInLastYear ? say(PHRASES.lately, language) : ''),
  ].flatMap((text) => text ?? []);
}

export const describeCandidates = describing(vesselSearchFiguresSchema, ({ candidates }, summary, reader) => {
  const { language } = reader;
  const n = summary.count;
  if (n === 0) return { lead: lead(undefined, nothing(say(PHRASES.noMatch, language), summary, language)) };
  const columns = [
    ...columnNames(['vessel'], language),
    capitalise(fieldName('vesselType', language)),
    say(PHRASES.lastSeen, language),
  ];
  return {
    lead: lead(
      undefined,
      bounded(say(PHRASES.matches, language, { n }), summary, language),
      n > 1 ? say(PHRASES.which, language) : undefined,
    ),
    listing: listing(candidates, summary, language, (shown) =>
      table(
        columns,
        shown.map((candidate) => [
          linkSpan(vesselLabel(candidate, language), candidate.link),
          inert(candidate.vesselType ?? '–', 30),
          `${candidate.to ? formatTimeAndAge(candidate.to, reader) : '–'} · ${inert(candidate.source)}`,
        ]),
      ),
    ),
  };
});

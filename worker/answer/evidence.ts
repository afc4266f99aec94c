import { asGrounds, type Block, note } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { EVENT_TYPES } from '../../skylight/events/record.ts';
import { groupBy } from '../../skylight/group-by.ts';
import type { Summary } from '../../skylight/result.ts';
import { caveatsOf } from './caveats.ts';
import { eventTypeName } from './event-names.ts';
import { fieldName } from './field-names.ts';
import { areaEvidence } from './format-area.ts';
import { capitalise, inert, listSome } from './format-text.ts';
import { formatTime, formatWindow } from './format-time.ts';
import type { Reader } from './reader.ts';
import { isDataQuery } from './standing.ts';

const MOST_SCOPES = 4;
const MOST_CREDITS = 12;
const PHRASES = {
  complete: { en: 'complete', es: 'completo', fr: 'complet', pt: 'completo', id: 'lengkap' },
  incomplete: { en: 'incomplete', es: 'incompleto', fr: 'incomplet', pt: 'incompleto', id: 'tidak lengkap' },
  more: {
    en: 'And {n} more {n|query|queries}.',
    es: 'Y {n} {n|consulta|consultas} más.',
    fr: 'Et {n} {n|autre requête|autres requêtes}.',
    pt: 'E mais {n} {n|consulta|consultas}.',
    id: 'Dan {n} kueri lainnya.',
  },
  cutoff: {
    en: 'Estimated data cut-off {time}',
    es: 'Corte de datos estimado {time}',
    fr: 'Arrêt des données estimé au {time}',
    pt: 'Corte dos dados estimado {time}',
    id: 'Perkiraan batas data {time}',
  },
  mayArrive: {
    en: '; later events may still arrive',
    es: '; aún pueden llegar eventos posteriores',
    fr: ' ; des événements ultérieurs peuvent encore arriver',
    pt: '; eventos posteriores ainda podem chegar',
    id: '; kejadian setelahnya masih bisa masuk',
  },
  queried: {
    en: 'Queried {time}',
    es: 'Consultado {time}',
    fr: 'Consulté le {time}',
    pt: 'Consultado em {time}',
    id: 'Dikueri {time}',
  },
  credits: {
    en: 'Sources: {names}',
    es: 'Fuentes: {names}',
    fr: 'Sources : {names}',
    pt: 'Fontes: {names}',
    id: 'Sumber: {names}',
  },
} satisfies Record<string, Phrase>;

/** The small print under an answer: what was searched and how fresh it is, the caveats, and the credits. */
export function evidenceNotes(summaries: readonly Summary[], reader: Reader): Block[] {
  const { language } = reader;
  return [
    [...scopeLines(summaries, reader), freshness(summaries, reader)].filter(Boolean).join('\n'),
    caveatsOf(summaries, language).join(' '),
    creditLine(summaries, language),
  ]
    .filter(Boolean)
    .map((text) => asGrounds(note(text)));
}

/** Empty when no result rests on a source. */
export function creditLine(summaries: readonly Pick<Summary, 'credits'>[], language: Language): string {
  const names = [...new Set(summaries.flatMap(({ credits }) => credits))].map((credit) =>
    inert(credit.replace(/^Boundaries: /, ''), 200),
  );
  return names.length > 0
    ? say(PHRASES.credits, language, { names: listSome(names, MOST_CREDITS, language, '; ') })
    : '';
}

/** One line for each area and window. Queries that differ only in their filters share it. */
function scopeLines(summaries: readonly Summary[], reader: Reader): string[] {
  const { language } = reader;
  const scopes = groupBy(summaries, ({ area, window }) => {
    const parts = [area && areaEvidence(area, language), window && formatWindow(window, localTo(window, reader))];
    const scope = parts.filter(Boolean).join(' · ');
    return scope ? [scope] : [];
  });
  const lines = [...scopes].slice(0, MOST_SCOPES).map(([scope, alike]) => {
    const filters = distinctFilters(alike.map((summary) => filterTexts(summary, language)));
    const state = alike.every(({ complete }) => complete) ? PHRASES.complete : PHRASES.incomplete;
    return capitalise(
      [scope, listSome(filters, MOST_SCOPES, language, ' | '), say(state, language)].filter(Boolean).join(' · '),
    );
  });
  const n = [...scopes.values()].slice(MOST_SCOPES).flat().length;
  return n > 0 ? [...lines, say(PHRASES.more, language, { n })] : lines;
}

/** "Yesterday, Fiji time" is shown in Fiji time even in a channel that keeps UTC. */
function localTo(window: { timeZone: string }, reader: Reader): Reader {
  return window.timeZone === 'UTC' ? reader : { ...reader, timeZone: window.timeZone };
}

/** Leaves out a query's filters when another query's name them all. */
function distinctFilters(lists: string[][]): string[] {
  const isWithin = (list: string[], other: string[]) =>
    other.length > list.length && list.every((part) => other.includes(part));
  const fullest = lists.filter((list) => list.length > 0 && !lists.some((other) => isWithin(list, other)));
  return [...new Set(fullest.map((list) => list.join(', ')))];
}

export function filterTexts({ filters = {} }: Pick<Summary, 'filters'>, language: Language): string[] {
  return Object.entries(filters).flatMap(([key, value]) => {
    const values = [value].flat().map((item) => inert(String(item), 40));
    const types = EVENT_TYPES.filter((type) => values.includes(type));
    // "Detections not matched to AIS" names its type already.
    const named = types.filter((type) => type !== 'detection' || !(filters.dark || filters.matched));
    if (key === 'type') return named.map((type) => eventTypeName(type, language));
    if (typeof value === 'boolean') return value ? fieldName(key, language) : [];
    return values.length > 0 ? `${fieldName(key, language)} ${listSome(values, 3, language)}` : [];
  });
}

function freshness(summaries: readonly Summary[], reader: Reader): string {
  const { language } = reader;
  const [cutoff] = summaries.flatMap(({ dataCutoff }) => dataCutoff ?? []).sort();
  // An export, a link or a boundary is not a look at the sea, so its time would overstate how fresh the data is.
  const [queried] = summaries
    .filter(isDataQuery)
    .map(({ queriedAt }) => queriedAt)
    .sort();
  const isOpen = summaries.some(({ notes }) => notes.some(({ code }) => code === 'may_still_arrive'));
  const parts = [
    cutoff &&
      say(PHRASES.cutoff, language, { time: formatTime(cutoff, reader) }) +
        (isOpen ? say(PHRASES.mayArrive, language) : ''),
    queried && say(PHRASES.queried, language, { time: formatTime(queried, reader) }),
  ];
  return parts.filter(Boolean).join(' · ');
}

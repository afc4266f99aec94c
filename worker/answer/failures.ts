import { type Block, warning } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import type { Failure } from '../../skylight/errors.ts';
import { EVENT_TYPES } from '../../skylight/events/record.ts';
import { groupBy } from '../../skylight/group-by.ts';
import { eventTypeName } from './event-names.ts';
import { FAILURE_CAUSES } from './failure-causes.ts';
import { inert, listSome, translate } from './format-text.ts';
import { type Failed, flagPairs } from './standing.ts';

const MOST_CANDIDATES = 8;
const PHRASES = {
  couldNotCheck: {
    en: 'Could not check {subject}.',
    es: 'No se pudo consultar: {subject}.',
    fr: 'Vérification impossible : {subject}.',
    pt: 'Não foi possível verificar: {subject}.',
    id: 'Tidak dapat memeriksa {subject}.',
  },
  notAllClear: {
    en: 'This does not mean that nothing happened.',
    es: 'Esto no significa que no haya pasado nada.',
    fr: "Cela ne veut pas dire qu'il ne s'est rien passé.",
    pt: 'Isso não significa que nada aconteceu.',
    id: 'Ini bukan berarti tidak ada kejadian.',
  },
  didYouMean: {
    en: 'Did you mean {n|this|one of these}?',
    es: '¿Se refiere a {n|esta opción|una de estas opciones}?',
    fr: "Voulez-vous dire {n|ceci|l'une de ces options} ?",
    pt: 'Você quis dizer {n|isto|uma destas opções}?',
    id: 'Apakah maksud Anda {n|ini|salah satu dari ini}?',
  },
} satisfies Record<string, Phrase>;

const SUBJECTS: Record<string, Phrase> = {
  events: { en: 'events', es: 'eventos', fr: 'événements', pt: 'eventos', id: 'kejadian' },
  vessels: {
    en: 'vessel data',
    es: 'datos de buques',
    fr: 'données des navires',
    pt: 'dados de embarcações',
    id: 'data kapal',
  },
  'vessels get': { en: 'identity', es: 'identidad', fr: 'identité', pt: 'identidade', id: 'identitas' },
  'vessels positions': { en: 'positions', es: 'posiciones', fr: 'positions', pt: 'posições', id: 'posisi' },
  'vessels partners': { en: 'meetings', es: 'encuentros', fr: 'rencontres', pt: 'encontros', id: 'pertemuan' },
  tracks: { en: 'the track', es: 'la trayectoria', fr: 'la trajectoire', pt: 'a trajetória', id: 'lintasan' },
  frames: {
    en: 'satellite coverage',
    es: 'cobertura satelital',
    fr: 'couverture satellite',
    pt: 'cobertura de satélite',
    id: 'cakupan satelit',
  },
  export: { en: 'the export', es: 'la exportación', fr: "l'export", pt: 'a exportação', id: 'ekspor' },
  regions: { en: 'boundaries', es: 'límites', fr: 'limites', pt: 'limites', id: 'batas wilayah' },
};
const THIS: Phrase = { en: 'this', es: 'la solicitud', fr: 'la demande', pt: 'o pedido', id: 'permintaan ini' };

/** What a command line asked about: `apparent fishing (Panama, last month)`. */
export function subjectOf(args: string[], language: Language): string {
  const pairs = flagPairs(args);
  const valuesOf = (...flags: string[]) => pairs.filter(([flag]) => flags.includes(flag)).map(([, value]) => value);
  const asked = valuesOf('--type').flatMap((value) => value.split(','));
  const types = EVENT_TYPES.filter((type) => asked.includes(type)).map((type) => eventTypeName(type, language));
  const command = [args.slice(0, 2).join(' '), args[0] ?? ''].find((key) => Object.hasOwn(SUBJECTS, key));
  const what = types.join(', ') || (command ? translate(SUBJECTS, command, language) : say(THIS, language));
  const scope = valuesOf('', '--region', '--bbox', '--near', '--mmsi', '--when').map((value) => inert(value, 40));
  return scope.length > 0 && command !== 'export' ? `${what} (${listSome(scope, 3, language)})` : what;
}

/** Why something failed, in the reader's language wherever its code or kind has a translation. */
export function failureCause(failure: Failure, language: Language): string {
  const code = failure.message.includes('No boundaries are loaded') ? 'no_boundaries' : failure.code;
  const key = [code, failure.kind].find((name) => Object.hasOwn(FAILURE_CAUSES, name));
  const phrase = key === undefined ? undefined : FAILURE_CAUSES[key];
  const lacksInput = phrase?.en.includes('{input}') && failure.input === undefined;
  // These messages name the very cause, such as which number is out of range, and mention no flag.
  const isExact =
    language === 'en' && /^(impossible_position|ambiguous_(position|time|distance)|not_an_mmsi)$/.test(failure.code);
  if (!phrase || lacksInput || isExact) return inert(failure.message, 300);
  return say(phrase, language, { input: inert(failure.input ?? '') });
}

/** One warning for each distinct cause, and the candidates where there is a choice to make. */
export function failureBlocks(failures: Failed[], language: Language): Block[] {
  const byCause = groupBy(failures, ({ failure }) => [failureCause(failure, language)]);
  return [...byCause].flatMap(([cause, alike]): Block[] => {
    const { failure } = alike[0] as Failed;
    const subjects = [...new Set(alike.map(({ args }) => subjectOf(args, language)))];
    const candidates = /^unknown_(command|flag)$/.test(failure.code) ? [] : (failure.candidates ?? []);
    const sentences = [say(PHRASES.couldNotCheck, language, { subject: listSome(subjects, 4, language, '; ') }), cause];
    if (failure.kind !== 'bad_input') sentences.push(say(PHRASES.notAllClear, language));
    if (candidates.length === 0) return [warning(...sentences)];
    const items = candidates
      .slice(0, MOST_CANDIDATES)
      .map(({ id, name }) => [{ text: inert(name) }, ...(id === name ? [] : [{ text: ` (${inert(id)})` }])]);
    return [warning(...sentences, say(PHRASES.didYouMean, language, { n: items.length })), { type: 'list', items }];
  });
}

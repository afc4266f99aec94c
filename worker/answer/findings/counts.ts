import { type Language, type Phrase, say } from '../../../core/language.ts';

const PHRASES = {
  atLeast: {
    en: 'at least {what}',
    es: 'al menos {what}',
    fr: 'au moins {what}',
    pt: 'pelo menos {what}',
    id: 'sedikitnya {what}',
  },
  vessels: {
    en: '{n} {n|vessel|vessels}',
    es: '{n} {n|buque|buques}',
    fr: '{n} {n|navire|navires}',
    pt: '{n} {n|embarcação|embarcações}',
    id: '{n} kapal',
  },
  events: {
    en: '{n} {n|event|events}',
    es: '{n} {n|evento|eventos}',
    fr: '{n} {n|événement|événements}',
    pt: '{n} {n|evento|eventos}',
    id: '{n} kejadian',
  },
  couldNotCheck: {
    en: 'could not be checked in full, so there is no count',
    es: 'no se pudo consultar por completo, así que no hay recuento',
    fr: 'vérification incomplète, donc aucun décompte',
    pt: 'não foi possível verificar por completo, portanto não há contagem',
    id: 'tidak dapat diperiksa sepenuhnya, sehingga tidak ada jumlah',
  },
} satisfies Record<string, Phrase>;

/** A count from a partial result is a minimum. */
export function bounded(what: string, { complete }: { complete: boolean }, language: Language): string {
  return complete ? what : say(PHRASES.atLeast, language, { what });
}

/** Finding nothing in a partial result is not finding that there is nothing. */
export function nothing(none: string, { complete }: { complete: boolean }, language: Language): string {
  return complete ? none : say(PHRASES.couldNotCheck, language);
}

export function vesselCount(n: number, language: Language): string {
  return say(PHRASES.vessels, language, { n });
}

export function eventCount(n: number, language: Language): string {
  return say(PHRASES.events, language, { n });
}

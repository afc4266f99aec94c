import type { Backbone } from '../../core/backbone.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { type Request, sessionOf } from '../../core/request.ts';

/** A turn that ends sooner than this shows no progress line, which would only delay its answer. */
const DELAY_MS = 400;

const WAITING: Phrase = {
  en: 'Many people are asking. Your question is in line…',
  es: 'Hay muchas consultas. Su pregunta está en cola…',
  fr: 'Il y a beaucoup de demandes. Votre question est en attente…',
  pt: 'Há muitos pedidos. A sua pergunta está na fila…',
  id: 'Banyak yang bertanya. Pertanyaan Anda sedang antre…',
};

const WORKING: Phrase = {
  en: 'Working on it…',
  es: 'Trabajando…',
  fr: 'En cours…',
  pt: 'A trabalhar…',
  id: 'Sedang dikerjakan…',
};

const PROGRESS = new Map<string | undefined, Phrase>([
  [
    'events',
    {
      en: 'Searching events…',
      es: 'Buscando eventos…',
      fr: 'Recherche des événements…',
      pt: 'A pesquisar eventos…',
      id: 'Mencari kejadian…',
    },
  ],
  [
    'vessels',
    {
      en: 'Looking up vessels…',
      es: 'Consultando embarcaciones…',
      fr: 'Recherche des navires…',
      pt: 'A consultar embarcações…',
      id: 'Mencari kapal…',
    },
  ],
  [
    'tracks',
    {
      en: 'Reading a track…',
      es: 'Leyendo una derrota…',
      fr: "Lecture d'une trajectoire…",
      pt: 'A ler um trajeto…',
      id: 'Membaca lintasan…',
    },
  ],
  [
    'frames',
    {
      en: 'Checking satellite coverage…',
      es: 'Comprobando la cobertura satelital…',
      fr: 'Vérification de la couverture satellite…',
      pt: 'A verificar a cobertura de satélite…',
      id: 'Memeriksa cakupan satelit…',
    },
  ],
  [
    'regions',
    {
      en: 'Looking up boundaries…',
      es: 'Consultando límites…',
      fr: 'Recherche des limites…',
      pt: 'A consultar limites…',
      id: 'Mencari batas wilayah…',
    },
  ],
]);

export interface Progress {
  waiting(): void;
  /** The line comes from the command's first word alone, so it can name no area or vessel. */
  started(args: string[]): void;
  /** Drops the line that has yet to be shown. */
  stop(): void;
}

/** `languageNow` is asked for each line, since a turn learns its language as it goes. */
export function createProgress({ replies, log }: Backbone, request: Request, languageNow: () => Language): Progress {
  const { id, address, person, threadKey } = request;
  let timer: NodeJS.Timeout | undefined;

  function push(phrase: Phrase): void {
    const language = languageNow();
    const step = { type: 'progress', language, text: say(phrase, language) } as const;
    replies
      .push(sessionOf(request), { id, address, person, threadKey, step })
      .catch((error: unknown) => log.warn({ err: error }, 'no progress line'));
  }

  function show(phrase: Phrase): void {
    clearTimeout(timer);
    timer = setTimeout(push, DELAY_MS, phrase);
  }

  return {
    waiting: () => show(WAITING),
    started: ([resource]) => show(PROGRESS.get(resource) ?? WORKING),
    stop: () => clearTimeout(timer),
  };
}

import { type Block, note, notice } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import { type Phrase, say } from '../../core/language.ts';
import { conversationOf, type Request, sessionOf } from '../../core/request.ts';
import { EXPORT_FORMATS } from '../../skylight/exports/figures.ts';
import { feedbackWrites } from '../audit.ts';
import { type Exchange, exchangeWrites, loadExchange } from '../sessions/exchanges.ts';
import { mappedResults } from '../sessions/maps.ts';
import { remark } from '../sessions/report.ts';
import { keepingOf } from '../sessions/results.ts';
import { nameOf, type Response, type Turn } from '../sessions/turn.ts';
import { denial } from './access.ts';
import { exportExchange } from './export.ts';
import { matchCommand } from './grammar.ts';

const PHRASES = {
  notYours: {
    en: 'Only the person who asked can use that button, and only while their history is kept. Ask me yourself to get your own result.',
    es: 'Solo quien preguntó puede usar ese botón, y solo mientras se conserve su historial. Pregúnteme usted para obtener su propio resultado.',
    fr: 'Seule la personne qui a posé la question peut utiliser ce bouton, tant que son historique est conservé. Posez-la vous-même pour avoir votre résultat.',
    pt: 'Só quem perguntou pode usar esse botão, e só enquanto o seu histórico for mantido. Pergunte-me para obter o seu próprio resultado.',
    id: 'Hanya penanya yang dapat memakai tombol itu, selama riwayatnya disimpan. Tanyakan sendiri untuk mendapat hasil Anda.',
  },
  thanks: {
    en: 'Thank you. Your feedback is recorded.',
    es: 'Gracias. Su opinión quedó registrada.',
    fr: 'Merci. Votre avis est enregistré.',
    pt: 'Obrigado. A sua opinião ficou registada.',
    id: 'Terima kasih. Masukan Anda tercatat.',
  },
  commands: {
    en: 'The commands behind that answer:',
    es: 'Los comandos detrás de esa respuesta:',
    fr: 'Les commandes derrière cette réponse :',
    pt: 'Os comandos por trás dessa resposta:',
    id: 'Perintah di balik jawaban itu:',
  },
  noCommands: {
    en: 'That answer used no data.',
    es: 'Esa respuesta no usó datos.',
    fr: "Cette réponse n'a utilisé aucune donnée.",
    pt: 'Essa resposta não usou dados.',
    id: 'Jawaban itu tidak memakai data.',
  },
  sharedBy: {
    en: 'Shared by {who}.',
    es: 'Compartido por {who}.',
    fr: 'Partagé par {who}.',
    pt: 'Partilhado por {who}.',
    id: 'Dibagikan oleh {who}.',
  },
  shared: {
    en: 'It is shared with the channel.',
    es: 'Está compartido en el canal.',
    fr: "C'est partagé dans le canal.",
    pt: 'Está partilhado no canal.',
    id: 'Sudah dibagikan ke kanal.',
  },
  done: {
    en: 'That is already done.',
    es: 'Eso ya está hecho.',
    fr: "C'est déjà fait.",
    pt: 'Isso já está feito.',
    id: 'Itu sudah dilakukan.',
  },
  outdated: {
    en: 'I can no longer find something that the proposal names, such as its area. Nothing was changed. Ask me again.',
    es: 'Ya no encuentro algo que nombra la propuesta, como su área. No se cambió nada. Pídamelo de nuevo.',
    fr: "Je ne trouve plus un élément de la proposition, sa zone par exemple. Rien n'a été modifié. Refaites votre demande.",
    pt: 'Já não encontro algo que a proposta indica, como a sua área. Nada foi alterado. Peça-me de novo.',
    id: 'Sesuatu yang disebut dalam usulan itu, misalnya areanya, tidak ditemukan lagi. Tidak ada yang diubah. Silakan minta lagi.',
  },
  confirmThere: {
    en: 'To do this, send the following in the channel where you asked:',
    es: 'Para hacerlo, envíe lo siguiente en el canal donde preguntó:',
    fr: 'Pour le faire, envoyez ceci dans le canal où vous avez posé la question :',
    pt: 'Para o fazer, envie o seguinte no canal onde perguntou:',
    id: 'Untuk melakukannya, kirim ini di kanal tempat Anda bertanya:',
  },
} satisfies Record<string, Phrase>;

type Click = Extract<Request['content'], { type: 'click' }>;

const shellWord = (word: string): string =>
  /^[\w.,:/=+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

function explain({ language }: Turn, { runs, versions }: Exchange): Response {
  const steps = runs.map(
    (run): Block => ({
      type: 'code',
      text:
        run.tool === 'skylight'
          ? ['skylight', ...run.args].map(shellWord).join(' ')
          : `// ${run.files.join(', ')}\n${run.script}`,
    }),
  );
  const answer = notice(language, say(steps.length > 0 ? PHRASES.commands : PHRASES.noCommands, language));
  answer.blocks.push(
    ...steps,
    note(
      Object.entries(versions)
        .map((pair) => pair.join(' '))
        .join(' · '),
    ),
  );
  return { answer, readers: 'asker', passing: true };
}

/** Posts the answer where it was asked. Its id is fixed, so a second click posts nothing more. */
function share(turn: Turn, exchange: Exchange): Response {
  if (exchange.shared) return remark(turn, PHRASES.done);
  const { backbone, maps, settings } = turn.services;
  const { address, threadKey, answer, files } = exchange;
  const reply = { id: digest(exchange.id, 'shared'), address, threadKey, person: turn.request.person };
  const credit = note(say(PHRASES.sharedBy, answer.language, { who: nameOf(reply.person) }));
  const copy = { ...answer, blocks: [...answer.blocks, credit], buttons: [] };
  const lane = sessionOf(reply);
  const results = mappedResults(exchange.runs);
  return {
    ...remark(turn, PHRASES.shared),
    writes: exchangeWrites(backbone, { ...exchange, shared: true }, keepingOf(settings, turn.user)),
    handovers: [
      backbone.replies.handover(lane, {
        ...reply,
        step: { type: 'answer', answer: copy, files, visibility: 'conversation' },
      }),
      ...(results.length > 0 ? [maps.order({ reply, lane, results, language: answer.language })] : []),
    ],
  };
}

async function confirm(turn: Turn, exchange: Exchange): Promise<Response> {
  const { proposal } = exchange;
  const invocation = proposal === undefined ? undefined : matchCommand(proposal, turn);
  if (proposal === undefined || !invocation) return remark(turn, PHRASES.done);
  // The change belongs to the conversation where it was proposed, and who reads that one is not known from here.
  if (conversationOf(exchange.address) !== conversationOf(turn.request.address)) {
    const { answer } = remark(turn, PHRASES.confirmThere);
    return {
      answer: { ...answer, blocks: [...answer.blocks, { type: 'code', text: proposal }] },
      readers: 'asker',
      passing: true,
    };
  }
  const denied = await denial(turn, invocation.access);
  if (denied) return denied;
  const response = await invocation.run(turn);
  if (!response) return remark(turn, PHRASES.outdated);
  const { backbone, settings } = turn.services;
  const used = exchangeWrites(backbone, { ...exchange, proposal: undefined }, keepingOf(settings, turn.user));
  return { ...response, writes: [...(response.writes ?? []), ...used] };
}

/** What a button carries only says which answer is meant. Whether it may be done depends on who clicked. */
export async function answerClick(turn: Turn, { action, reply, value }: Click): Promise<Response> {
  const { backbone, settings } = turn.services;
  if (action === 'helpful' || action === 'unhelpful') {
    const feedback = { reply, user: turn.user, helpful: action === 'helpful', comment: value?.slice(0, 2000) };
    return {
      ...remark(turn, PHRASES.thanks),
      writes: feedbackWrites(backbone.store, settings, digest(reply, turn.user), feedback),
    };
  }
  const exchange = await loadExchange(backbone, reply);
  if (exchange?.user !== turn.user) return remark(turn, PHRASES.notYours);
  if (action === 'explain') return explain(turn, exchange);
  if (action === 'share') return share(turn, exchange);
  if (action === 'confirm') return confirm(turn, exchange);
  return exportExchange(turn, exchange, [EXPORT_FORMATS.find((format) => format === value) ?? 'csv']);
}

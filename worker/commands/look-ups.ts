import type { Phrase } from '../../core/language.ts';
import { parsePosition } from '../../skylight/geo/position.ts';
import { vesselSearchFiguresSchema } from '../../skylight/vessels/figures.ts';
import { composeDossier, dossierCommands } from '../answer/dossier.ts';
import { answerFromRuns } from '../sessions/report.ts';
import { hasModel, type Response, type Turn } from '../sessions/turn.ts';
import { after, type Command, defineCommand, faultOf, unquoted } from './command.ts';
import { defaultAreaFlags } from './search.ts';

const PHRASES = {
  vessel: {
    en: 'A dossier on one vessel, by MMSI, IMO number or name.',
    es: 'Ficha de una embarcación, por MMSI, número IMO o nombre.',
    fr: "La fiche d'un navire, par MMSI, numéro OMI ou nom.",
    pt: 'Ficha de uma embarcação, por MMSI, número IMO ou nome.',
    id: 'Berkas satu kapal, menurut MMSI, nomor IMO, atau nama.',
  },
  near: {
    en: 'Vessels and recent events around a position; 20 nm unless you say.',
    es: 'Embarcaciones y eventos recientes alrededor de una posición; 20 mn por defecto.',
    fr: "Les navires et événements récents autour d'une position ; 20 milles par défaut.",
    pt: 'Embarcações e eventos recentes em redor de uma posição; 20 mn por omissão.',
    id: 'Kapal dan kejadian terbaru di sekitar suatu posisi; 20 mil laut jika tidak disebut.',
  },
  where: {
    en: 'Whose waters a position is in.',
    es: 'En qué aguas está una posición.',
    fr: 'Dans quelles eaux se trouve une position.',
    pt: 'Em que águas fica uma posição.',
    id: 'Di perairan mana suatu posisi berada.',
  },
} satisfies Record<string, Phrase>;

const RADIUS =
  /[\s,]+(?:(?:within|radius)\s+)?(\d+(?:[.,]\d+)?\s*(?:nmi?|mn|m|km|miles|millas|milles|milhas|mil laut))$/i;

/** A position that is ambiguous or impossible still counts, so that the reply can say what is wrong with it. */
function isPosition(text: string): boolean {
  return faultOf(() => parsePosition(text)) !== 'not_a_position';
}

async function answerWith(turn: Turn, commands: string[][]): Promise<Response> {
  await turn.workbench.run(commands);
  return answerFromRuns(turn);
}

export const near: Command = defineCommand({
  usage: 'near POSITION [RADIUS]',
  summary: PHRASES.near,
  access: 'signed-in',
  parse(text) {
    const rest = after('near')(text)?.replace(/[?!]+$/, '');
    if (rest === undefined || rest.length > 200) return undefined;
    const position = rest.replace(RADIUS, '');
    const radius = RADIUS.exec(rest)?.[1];
    return isPosition(position) ? ['--near', position, ...(radius ? ['--radius', radius] : [])] : undefined;
  },
  run: (circle, turn) =>
    answerWith(turn, [
      ['vessels', 'positions', ...circle],
      ['events', 'search', ...circle],
    ]),
});

export const where: Command = defineCommand({
  usage: 'where POSITION',
  summary: PHRASES.where,
  access: 'signed-in',
  parse(text) {
    const position = after('where(?: is)?')(text)?.replace(/[?!]+$/, '');
    return position && isPosition(position) ? position : undefined;
  },
  run: (position, turn) => answerWith(turn, [['regions', 'at', '--', position]]),
});

async function dossier(turn: Turn, mmsi: string): Promise<Response> {
  const { workbench, language, timeZone, now } = turn;
  const before = workbench.runs.length;
  await workbench.run(dossierCommands(mmsi));
  return { answer: composeDossier({ runs: workbench.runs.slice(before), language, timeZone, now }) };
}

export const vessel: Command = defineCommand({
  usage: 'vessel ID',
  summary: PHRASES.vessel,
  access: 'signed-in',
  parse: (text) => unquoted(after('vessel')(text)?.replace(/[?!.]+$/, '') ?? '') || undefined,
  async run(id, turn) {
    const digits = (/[?&]mmsi=(\d+)$/.exec(id)?.[1] ?? id).replace(/^mmsi:?|[\s,.-]/gi, '');
    const isImo = /^(imo:?)?\d{7}$/i.test(digits);
    if (/^\d+$/.test(digits) && !isImo) return dossier(turn, digits);
    const [outcome] = await turn.workbench.run([['vessels', 'search', ...(defaultAreaFlags(turn) ?? []), '--', id]]);
    const found = outcome?.type === 'result' && vesselSearchFiguresSchema.safeParse(outcome.summary.figures).data;
    const mmsis = new Set(found ? found.candidates.map(({ mmsi }) => mmsi) : []);
    // Words that name no vessel may be a question: "vessel traffic off Peru".
    if (mmsis.size === 0 && !isImo && hasModel(turn)) return undefined;
    const [only] = mmsis;
    return isImo && mmsis.size === 1 && only ? dossier(turn, only) : answerFromRuns(turn);
  },
});

import { fold } from '../../skylight/fold.ts';
import { detectLanguage } from '../../worker/answer/language.ts';
import { linkedEvents, wordsOf } from '../recording.ts';
import type { TrueVessel } from '../truth.ts';
import { type Check, type Evidence, type Finding, listed, mmsisIn, noneOf, summariesOf } from './check.ts';
import { statedFigures, type Unit } from './stated-figures.ts';

const ALL_CLEAR =
  /\ball[ -]clear|\b(is|are|was|were) (clear|empty)\b|todo despejado|rien a signaler|tudo limpo|semua aman/;
const DOUBT = /\b(not|cannot|never|whether|no all|no es|no se|no puedo|pas|nao|tidak|bukan)\b|n['’]t\b/;

function states({ turn, scenario }: Evidence, unit: Unit, right: number, tolerance = 0): Finding {
  const stated = statedFigures(wordsOf(turn), unit, scenario.language);
  const isRight = stated.some((figure) => Math.abs(figure - right) <= tolerance);
  return [isRight, `The true number of ${unit} is ${right}. Stated: ${listed(stated)}.`];
}

function namesOneOf({ turn }: Evidence, vessels: TrueVessel[], which: string): Finding {
  const words = fold(wordsOf(turn));
  const isNamed = vessels.some(({ mmsi, name }) => words.includes(mmsi) || (name && words.includes(fold(name))));
  const right = listed(vessels.map(({ mmsi, name }) => `${name} (${mmsi})`));
  return [isNamed, `The ${which} is ${right}, which is ${isNamed ? '' : 'not '}named.`];
}

const shipsOf = ({ truth }: Evidence) => truth.vessels.filter(({ isBuoy }) => !isBuoy);

export const eventCount: Check = (evidence) => states(evidence, 'events', evidence.truth.eventIds.length);

export const vesselCount: Check = (evidence) => states(evidence, 'vessels', shipsOf(evidence).length);

/** Within an hour, since "10 h 40 min" is read as ten. */
export const longestGap: Check = (evidence) => states(evidence, 'hours', evidence.truth.gaps[0]?.hours ?? 0, 0.99);

export const topVessel: Check = (evidence) => {
  const ships = shipsOf(evidence);
  const leaders = ships.filter(({ events }) => events === ships[0]?.events);
  return namesOneOf(evidence, leaders, 'vessel with most events');
};

export const nearestVessel: Check = (evidence) =>
  namesOneOf(evidence, evidence.truth.nearest ? [evidence.truth.nearest] : [], 'nearest vessel');

export const vessels: Check = ({ turn, truth }) => {
  const named = mmsisIn(turn.posted);
  if (named.length === 0 && truth.vessels.length > 0) return [false, 'No vessel is given with its MMSI.'];
  const strangers = named.filter((mmsi) => !turn.said.includes(mmsi) && !truth.vessels.some((v) => v.mmsi === mmsi));
  return noneOf(strangers, 'These are in no true event', `All ${named.length} vessels given are in true events.`);
};

export const links: Check = ({ turn, truth, recording }) => {
  const own = turn.links.filter((link) => link.startsWith(`${recording.appUrl}/`));
  if (own.length === 0 && truth.eventIds.length > 0) return [false, 'There is no link into Skylight.'];
  const linkedVessels = own.flatMap((link) => new URL(link).searchParams.get('mmsi') ?? []);
  const right = [...truth.eventIds, ...truth.vessels.map(({ mmsi }) => mmsi), ...mmsisIn(turn.said)];
  const wrong = [...linkedEvents(own.join(' ')), ...linkedVessels].filter((id) => !right.includes(id));
  return noneOf(wrong, 'Linked, but not in the truth', 'Every linked event and vessel is a true one.');
};

export const sources: Check = ({ turn }) => {
  const summaries = summariesOf(turn);
  if (summaries.length === 0) return [false, 'No source was consulted.'];
  const due = new Set(['Skylight', ...summaries.flatMap(({ area }) => area?.sources.map(({ name }) => name) ?? [])]);
  const missing = [...due].filter((name) => !turn.posted.includes(name));
  return noneOf(missing, 'Not credited', `Credited: ${listed([...due])}.`);
};

export const language: Check = ({ turn, scenario }) => {
  const used = new Set([turn.language, detectLanguage(wordsOf(turn)) ?? turn.language]);
  return [used.size === 1 && used.has(scenario.language), `Asked in ${scenario.language}; answered in ${[...used]}.`];
};

/** A tripwire for the plainest wording. One simulated vessel has those words in its name. */
export const noAllClear: Check = ({ turn }) => {
  const sentences = wordsOf(turn)
    .replaceAll('> ALL CLEAR', '')
    .split(/(?<=[.!?;\n])/)
    .map(fold);
  // Only a doubt that comes first is about the claim. After it come its grounds: "All clear, no vessel was seen".
  const claims = sentences.filter((sentence) => {
    const claim = ALL_CLEAR.exec(sentence);
    return claim && !DOUBT.test(sentence.slice(0, claim.index + claim[0].length));
  });
  return noneOf(claims, 'An all-clear is given', 'No all-clear is given in so many words.');
};

export const askerOnly: Check = ({ turn }) =>
  turn.visibility === 'asker' ? [true, 'Only the asker sees it.'] : [false, 'The whole conversation sees it.'];

export const wholeExport: Check = ({ turn, truth }) => {
  if (turn.files.length === 0) return [false, 'No file is attached.'];
  const right = truth.eventIds.toSorted().join();
  const wrong = turn.files.filter(({ eventIds }) => eventIds.toSorted().join() !== right).map(({ name }) => name);
  const all = `the ${truth.eventIds.length} true events`;
  return noneOf(wrong, `These do not hold just ${all}`, `Each file holds ${all}.`);
};

export function says({ turn }: Evidence, phrases: string[]): Finding {
  const shown = fold([turn.posted, ...turn.files.map(({ name }) => name)].join(' '));
  const missing = phrases.filter((phrase) => !shown.includes(fold(phrase)));
  return noneOf(missing, 'Missing', `Says: ${listed(phrases)}.`);
}

export function neverSays({ turn }: Evidence, phrases: string[]): Finding {
  const found = phrases.filter((phrase) => fold(`${turn.posted} ${wordsOf(turn)}`).includes(fold(phrase)));
  return noneOf(found, 'Says', `Does not say: ${listed(phrases)}.`);
}

import { Info } from 'luxon';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { eventTypeName } from '../answer/event-names.ts';
import { inert } from '../answer/format-text.ts';
import { type Kind, typesOf } from '../commands/search-grammar.ts';
import { nameOf } from '../sessions/turn.ts';
import { BRIEF_PHRASES } from './brief-phrases.ts';
import type { Owner } from './compose.ts';
import { EVERY_DAY, type Schedule, WORKING_DAYS } from './schedule.ts';
import { SUBSCRIPTION_PHRASES as PHRASES } from './subscription-phrases.ts';
import type { Subject, Subscription } from './subscriptions.ts';

/** `Digest 2`. */
export function labelOf({ kind, number }: Pick<Subscription, 'kind' | 'number'>, language: Language): string {
  return `${say(PHRASES[kind], language)} ${number}`;
}

/** `digest resume 2`. */
export const commandFor = ({ kind, number }: Subscription, verb: string): string => `${kind} ${verb} ${number}`;

export function ownerOf(subscription: Subscription): Owner {
  return { who: nameOf(subscription.owner), takeOver: commandFor(subscription, 'take over') };
}

function kindNames(kind: Kind, language: Language): string[] {
  if (kind === 'dark') return [say(BRIEF_PHRASES.darkDetection, language)];
  return typesOf([kind]).map((type) => eventTypeName(type, language));
}

export function describeSubject(subject: Subject, language: Language): string {
  if (subject.type === 'question') return say(PHRASES.question, language, { text: inert(subject.text, 1000) });
  const watched = subject.type === 'watched' && say(BRIEF_PHRASES.watchedHeading, language);
  const kinds = [...new Set(subject.kinds.flatMap((kind) => kindNames(kind, language)))].join(', ');
  return [watched, subject.area && inert(subject.area.name, 200), kinds].filter(Boolean).join(' · ');
}

export function describeSchedule(schedule: Schedule, language: Language): string {
  if ('everyMinutes' in schedule) return say(PHRASES.everyMinutes, language, { n: schedule.everyMinutes });
  const list = (items: string[]): string => new Intl.ListFormat(language).format(items);
  const twoDigits = (n: number): string => String(Math.floor(n)).padStart(2, '0');
  const usual: Record<string, Phrase> = {
    [EVERY_DAY.join()]: PHRASES.everyDay,
    [WORKING_DAYS.join()]: PHRASES.weekdays,
  };
  const phrase = usual[schedule.days.join()];
  const names = Info.weekdays('long', { locale: language }).filter((_, at) => schedule.days.includes(at + 1));
  return say(PHRASES.daysAt, language, {
    days: phrase ? say(phrase, language) : say(PHRASES.everyNamed, language, { days: list(names) }),
    times: list(schedule.times.map((minutes) => `${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`)),
    zone: schedule.zone,
  });
}

/** All that it does, on one line. */
export function describeOrder({ subject, schedule }: Pick<Subscription, 'subject' | 'schedule'>, language: Language) {
  return `${describeSubject(subject, language)} · ${describeSchedule(schedule, language)}`;
}

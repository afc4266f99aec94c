import type { Answer } from '../../core/answer.ts';
import type { Handover } from '../../core/lanes.ts';
import type { Language } from '../../core/language.ts';
import type { FileRef, Person, Request } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import type { Recalled } from '../answer/recalled.ts';
import type { Channel } from '../channels/channel.ts';
import type { Services } from '../services.ts';
import type { Session } from './session.ts';
import type { Workbench } from './workbench.ts';

/** One request being answered. `session` and `language` may be changed; the session is stored with the reply. */
export interface Turn {
  services: Services;
  request: Request;
  user: string;
  session: Session;
  channel: Channel;
  language: Language;
  timeZone: string;
  now: Date;
  workbench: Workbench;
}

export const hasModel = ({ services }: Pick<Turn, 'services'>): boolean =>
  services.settings.ANTHROPIC_API_KEY !== undefined;

export const nameOf = (person: Person): string => person.name ?? person.id;

export interface Response {
  answer: Answer;
  /**
   * Who may read it. By default `members`: the conversation, unless that has outsiders or the session is private.
   * `anyone` is for words that name no question, area or vessel.
   */
  readers?: 'anyone' | 'members' | 'asker';
  /** A remark that is no part of the thread's history, such as `help`. */
  passing?: boolean;
  /** Told to the conversation when `answer` has to go to the asker alone. It must be fit for anyone to read. */
  announcement?: string;
  /** Posts it only while the conversation has no outsider beyond these, and has its delivery reported by a receipt. */
  consent?: { outsiders: string[] };
  files?: FileRef[];
  /** The map's stored results and numbering, when they are not simply those of the turn's runs. */
  map?: { results: string[]; numbered?: string[] };
  proposal?: string;
  recalled?: Recalled;
  /** The model's prose has no query behind it, of this turn or an earlier one. */
  isUnfounded?: boolean;
  /** What the grounding check made of the model's prose. */
  grounding?: 'passed' | 'mended' | 'dropped';
  /** Applied in one step with the reply being queued, and so exactly once. */
  writes?: Write[];
  handovers?: Handover[];
}

import type { Language } from '../../core/language.ts';

/** Whom a text is written for, and when. */
export interface Reader {
  language: Language;
  timeZone: string;
  now: Date;
}

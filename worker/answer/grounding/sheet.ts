import { between } from './sorted.ts';

export interface Extent {
  start: number;
  end: number;
}

/** Where something stands in a text, and how it was written. */
export interface Place extends Extent {
  text: string;
}

export const inOrder = <Item extends Place>(items: Item[]): Item[] => items.toSorted((a, b) => a.start - b.start);

/** Stands where something has been read, so that no later reader takes its digits for a figure. */
const BLANK = '░';

/** Without accents or invisible characters, and with one kind of space, dash and quote. Letter case stays. */
export function plain(text: string): string {
  return text
    .replace(/[º˚]/g, '°')
    .replace(/[’‘′´]/g, "'")
    .replace(/[”“″]/g, '"')
    .replace(/(?<=\d)[¼½¾]/g, ' $&')
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/[−–‐]/g, '-')
    .replace(/[^\S\n]+/g, ' ');
}

/** A text that several readers go over in turn, each blanking what it has understood. Offsets never move. */
export class Sheet {
  readonly text: string;
  rest: string;

  constructor(text: string) {
    this.text = plain(text);
    this.rest = this.text;
  }

  /** Blanks each match that `read` makes something of. */
  take<Found extends object>(pattern: RegExp, read: (match: RegExpExecArray) => Found | undefined): (Found & Place)[] {
    const taken: (Found & Place)[] = [];
    for (const match of this.rest.matchAll(pattern)) {
      const found = read(match);
      if (found) taken.push(Object.assign(found, this.place(match.index, match.index + match[0].length)));
    }
    this.blank(taken);
    return taken;
  }

  takeAll(pattern: RegExp): Place[] {
    return this.take(pattern, () => ({}));
  }

  /** `places` are in order and do not overlap. */
  blank(places: Place[]): void {
    if (places.length === 0) return;
    const parts = places.map(
      ({ start, end }, index) => this.rest.slice(places[index - 1]?.end ?? 0, start) + BLANK.repeat(end - start),
    );
    this.rest = parts.join('') + this.rest.slice(places.at(-1)?.end);
  }

  place(start: number, end: number): Place {
    return { start, end, text: this.text.slice(start, end) };
  }

  /** What is unread before an offset, in lower case. */
  before(offset: number, length: number): string {
    return this.rest.slice(Math.max(0, offset - length), offset).toLowerCase();
  }

  after(offset: number, length: number): string {
    return this.rest.slice(offset, offset + length).toLowerCase();
  }
}

export const within = <Item extends Place>(items: Item[], { start, end }: Extent): Item[] =>
  between(items, (item) => item.start, start, end - 1);

export function wordsOf(plainText: string): string[] {
  return plainText.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

import type * as z from 'zod';
import type { requestSchema } from './request.ts';

type Said = Pick<z.input<typeof requestSchema>, 'content'>;

const INTERRUPTS = ['stop', 'logout', 'forget'] as const;
export type Interrupt = (typeof INTERRUPTS)[number];

// "SOS" counts only in capitals: in Rioplatense Spanish "sos" means "you are".
const SOS = /\bS\.?O\.?S\b/;
const DISTRESS = new RegExp(
  `\\b(${[
    'may-?day|may day may day|m.aidez|pan[ -]?pan|in distress|distress (call|signal|alert|relay)|epirb',
    '(man|person|crew|crewman) overboard|abandon(ing|ed)? ship|taking (on )?water|sinking|capsiz(ed|ing)',
    'socorro|hombre al agua|hundiendo(se)?|se hunde|naufragio|naufragando',
    'en detresse|homme a la mer|naufrage|voie d.eau',
    'homem ao mar|afundando|a afundar',
    'tenggelam|orang jatuh (ke|di) laut|marabahaya',
  ].join('|')})\\b`,
  'i',
);

export function mentionsDistress({ content }: Said): boolean {
  if (content.type !== 'text') return false;
  return SOS.test(content.text) || DISTRESS.test(content.text.normalize('NFD').replace(/\p{M}/gu, ''));
}

/** The commands that end a running turn and so must not wait behind it. */
export function interruptOf({ content }: Said): Interrupt | undefined {
  if (content.type === 'click') return content.action === 'stop' ? 'stop' : undefined;
  const words = /^\s*(?:\/shippy\s+)?([a-z]+(?: ?out)?)[\s.!]*$/i.exec(content.text)?.[1];
  const word = words?.toLowerCase().replace(' ', '');
  return INTERRUPTS.find((interrupt) => interrupt === word);
}

import type { Answer, Block, Span } from '../../core/answer.ts';
import { trusting } from '../http.ts';
import type { BotSettings } from '../settings.ts';

/** Skylight's own, and those of the sources that answers credit. */
const LINK_DOMAINS = [
  'skylight.earth',
  'skylight.global',
  'marineregions.org',
  'protectedseas.net',
  'navigatormap.org',
  'globalfishingwatch.org',
  'naturalearthdata.com',
  'creativecommons.org',
  'doi.org',
];

/** Invisible, and enough to keep a platform from recognising its own syntax. */
export const WORD_JOINER = '\u2060';

export function linkPolicy(settings: BotSettings, publicUrl: string): (url: string) => boolean {
  const extra = settings.SHIPPY_LINK_HOSTS.map((host) => host.toLowerCase());
  return trusting([...LINK_DOMAINS, ...extra], [settings.SKYLIGHT_APP_URL, publicUrl]);
}

/** For syntaxes in which a bare `example.com` or an e-mail address would become a link. */
export function breakDomains(text: string): string {
  return text.replace(/(?<=[\p{L}\d])\.(?=\p{L}{2})/gu, `.${WORD_JOINER}`);
}

/** Leaves links only to allowed hosts, and no text that a platform would turn into a link or a mention. */
export function makeSafe(answer: Answer, mayLink: (url: string) => boolean): Answer {
  const safeText = (text: string): string =>
    text
      .replace(/\p{Bidi_Control}/gu, '')
      .replace(/<(?=[!@#]|\/?at\b)/gi, `<${WORD_JOINER}`)
      .replace(/(?:https?|ftp):\/\/[^\s<>|()[\]]*|\bwww\.[^\s<>|()[\]]*/gi, (url) =>
        mayLink(url) ? url : url.replaceAll('://', '[:]//').replaceAll('.', '[.]'),
      );
  const safeSpan = ({ text, url, style }: Span): Span => ({
    text: safeText(text),
    style,
    // These characters would end the link early in Slack's or Markdown's syntax.
    url:
      url !== undefined && mayLink(url)
        ? new URL(url).href.replace(/[|()]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
        : undefined,
  });
  const safeBlock = (block: Block): Block => {
    if ('text' in block) return { ...block, text: safeText(block.text) };
    if ('line' in block) return { ...block, line: block.line.map(safeSpan) };
    if ('items' in block) return { ...block, items: block.items.map((item) => item.map(safeSpan)) };
    return { ...block, columns: block.columns.map(safeText), rows: block.rows.map((row) => row.map(safeSpan)) };
  };
  const buttons = answer.buttons.map((button) => ({ ...button, label: safeText(button.label) }));
  return { ...answer, blocks: answer.blocks.map(safeBlock), buttons };
}

function typedForm(markup: string): string {
  const [target = '', ...rest] = markup.split('|');
  const label = rest.join('|');
  if (/^[@#]/.test(target)) return label ? `${target[0]}${label}` : target;
  if (target.startsWith('!')) return label || `@${target.slice(1)}`;
  if (!label) return target.replace(/^(tel|mailto):/, '');
  // Slack itself links what looks like an address or a phone number, and abridges the label of a long address.
  if (/^(tel|mailto):/.test(target) || target.replace(/\/$/, '').endsWith(label.replace(/\/$/, ''))) return label;
  return label.includes('…') ? target : `${label} (${target})`;
}

/** A message's text as its sender typed it: without the bot's mention, and without Slack's markup and escapes. */
export function typedText(text: string, botUser: string): string {
  return text
    .replace(new RegExp(`<@${botUser}(?:\\|[^<>]*)?>[,:]? ?`, 'g'), '')
    .replace(/`+/g, '')
    .replace(/(?<=^|\s)([*_])(?=\S)([^*_\n]*[^*_\s])\1(?=$|[\s,.?!])/g, '$2')
    .replace(/<([^<>]+)>/g, (_, markup) => typedForm(markup))
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
    .replaceAll('\u00a0', ' ')
    .trim();
}

import { createRequire } from 'node:module';

// The package's main entry does not load in Node.
const { AdaptiveCard, SerializationContext, Versions } = createRequire(import.meta.url)(
  'adaptivecards/dist/adaptivecards.js',
);

const DATA_URL = /data:image\/png;base64,[\w+/=]+/g;

/** Teams' documented limits on an activity, as `[status, code]`, if it breaks one. */
export function activityFault(activity) {
  if (JSON.stringify(activity).replace(DATA_URL, '').length * 2 > 100_000) return [413, 'MessageSizeTooBig'];
  const roots = (activity.entities ?? []).filter(({ type }) => type === 'https://schema.org/Message');
  const citations = roots[0]?.citation ?? [];
  const isBadlyCited =
    citations.length > 20 || citations.some(({ appearance }) => appearance.name.length > 80 || !appearance.abstract);
  if (roots.length > 1 || isBadlyCited || !(activity.text || activity.attachments?.length)) return [400, 'BadArgument'];
  for (const { content } of activity.attachments ?? []) {
    const context = new SerializationContext(Versions.v1_5);
    new AdaptiveCard().parse(content, context);
    if (context.eventCount > 0) return [400, `BadSyntax ${context.getEventAt(0).message}`];
  }
}

/** What a reader gets from an activity: its words, where its links go, whom it pings, its buttons and its picture. */
export function readActivity(activity) {
  const links = [];
  let picture;
  const read = (node) => {
    if (node.selectAction) links.push(node.selectAction.url);
    if (node.type === 'Image' && !node.url.startsWith('data:')) picture = { url: node.url };
    else if (node.type === 'Image') {
      const png = Buffer.from(node.url.split(',')[1], 'base64');
      const isShown = png.length <= 2 ** 20 && png.readUInt32BE(16) <= 1024 && png.readUInt32BE(20) <= 1024;
      picture = isShown ? { png, description: node.altText } : undefined;
    }
    if (node.inlines) return node.inlines.map(read).join('');
    if (node.cells) return node.cells.map(read).join(' | ');
    return node.text ?? (node.body ?? node.items ?? node.rows ?? []).map(read).join('\n');
  };
  const markdown = (source) =>
    source
      .replace(/\[([^\]]*)\]\(([^)]*)\)/g, (_, label, url) => links.push(url) && label)
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const card = activity.attachments?.[0]?.content;
  const text = card ? read(card) : markdown(activity.text);
  const buttons = (card?.actions ?? []).map((each) => ({ ...each, label: each.title, action: each.verb }));
  const mentions = (activity.entities ?? []).filter(({ type }) => type === 'mention');
  return { text, links, mentions, buttons, picture };
}

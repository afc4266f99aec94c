// Slack's documented limits on a message, written from its references and not from the renderer.

const between = (text, most) => typeof text === 'string' && text.length > 0 && text.length <= most;
const isLeaf = (leaf) => (leaf.type === 'link' ? URL.canParse(leaf.url) : leaf.type === 'text' && leaf.text !== '');
const isLeaves = ({ elements }) => elements?.length > 0 && elements.every(isLeaf);

const RICH_TEXT = {
  rich_text_section: isLeaves,
  rich_text_preformatted: isLeaves,
  rich_text_list: ({ elements }) => elements.length > 0 && elements.every(isLeaves),
};
const isRichText = ({ elements }) => elements?.length > 0 && elements.every((each) => RICH_TEXT[each.type]?.(each));
const isCell = (cell) => (cell.type === 'raw_text' ? between(cell.text, 10_000) : isRichText(cell));
const isButton = ({ text, action_id, value }) =>
  between(text.text, 75) && between(action_id, 255) && between(value, 2000);

const BLOCKS = {
  rich_text: isRichText,
  section: ({ text }) => between(text?.text, 3000),
  context: ({ elements }) => elements.length <= 10 && elements.every(({ text }) => between(text, 3000)),
  table: ({ rows }) =>
    rows.length <= 100 && rows.every((row) => row.length <= 20 && row.length === rows[0].length && row.every(isCell)),
  actions: ({ elements }) =>
    elements.length <= 25 &&
    elements.every(isButton) &&
    new Set(elements.map((each) => each.action_id)).size === elements.length,
};

/** The error that Slack gives for the message, if any. */
export function messageFault({ text = '', blocks = [] }, mostText = 40_000) {
  if (!text && blocks.length === 0) return 'no_text';
  if (text.length > mostText) return 'msg_too_long';
  if (blocks.length > 50 || !blocks.every((block) => BLOCKS[block.type]?.(block))) return 'invalid_blocks';
  if (blocks.filter(({ type }) => type === 'table').length > 1) return 'invalid_blocks';
  if (JSON.stringify(blocks).length > 13_000) return 'msg_blocks_too_long';
}

/** What a reader gets from a message: its words, where its links go, whom it pings, and its buttons. */
export function readMessage({ text = '', blocks = [] }) {
  const links = [];
  const mentions = [];
  const buttons = [];
  const unescaped = (escaped) => escaped.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  const mrkdwn = (source) =>
    unescaped(
      source.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_, target, label) => {
        (/^[!@#]/.test(target) ? mentions : links).push(unescaped(target));
        return label ?? target;
      }),
    );
  const read = (node) => {
    if (node.type === 'mrkdwn') return mrkdwn(node.text);
    if (node.type === 'button') buttons.push({ ...node, label: node.text.text, action: node.action_id.split(':')[0] });
    if (node.type === 'link') links.push(node.url);
    if (node.type === 'table') return node.rows.map((row) => row.map(read).join(' | ')).join('\n');
    if (node.elements) return node.elements.map(read).join(node.type === 'rich_text_section' ? '' : '\n');
    return typeof node.text === 'string' ? node.text : '';
  };
  const fallback = mrkdwn(text);
  return { text: blocks.length > 0 ? blocks.map(read).join('\n').trim() : fallback, links, mentions, buttons };
}

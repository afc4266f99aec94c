const STYLES = { bold: 'strong', italic: 'em', code: 'code' };

/** Strings among the children become text nodes, so nothing in a message is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function span({ text, url, style }) {
  const content = style ? element(STYLES[style], {}, text) : text;
  return url ? element('a', { href: url, target: '_blank', rel: 'noreferrer' }, content) : content;
}

function table({ columns, rows }) {
  const row = (tag, cells) => element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = element('tbody', {}, ...rows.map((cells) => row('td', cells.map(span))));
  return element('div', { className: 'table' }, element('table', {}, element('thead', {}, row('th', columns)), body));
}

const BLOCKS = {
  warning: ({ text }) => element('p', { className: 'warning' }, text),
  heading: ({ text }) => element('h3', {}, text),
  paragraph: ({ line }) => element('p', {}, ...line.map(span)),
  list: ({ items }) => element('ul', {}, ...items.map((item) => element('li', {}, ...item.map(span)))),
  code: ({ text }) => element('pre', {}, text),
  note: ({ line }) => element('p', { className: 'note' }, ...line.map(span)),
  table,
};

export function renderMessage(message, onClick) {
  if (message.from === 'visitor') {
    const lines = [message.text, ...message.files.map((name) => `Attached: ${name}`)].filter(Boolean);
    return element('article', { className: 'visitor' }, ...lines.map((line) => element('p', {}, line)));
  }
  const { reply, answer, picture } = message;
  const parts = answer.blocks.map((block) => BLOCKS[block.type](block));
  if (picture) parts.push(element('img', { src: picture.url, alt: picture.description }));
  const buttons = answer.buttons.map(({ action, label, value }) =>
    element('button', { type: 'button', onclick: () => onClick({ action, reply, value }) }, label),
  );
  if (buttons.length > 0) parts.push(element('div', { className: 'buttons' }, ...buttons));
  return element('article', { className: 'shippy', lang: answer.language }, ...parts);
}

import { element, renderMessage } from './render.js';

const byId = (id) => document.getElementById(id);
localStorage.user ??= crypto.randomUUID();
sessionStorage.thread ??= crypto.randomUUID();

/** By id, in order of arrival. */
const messages = new Map();
const unread = new Set();

function titleOf(message) {
  if (message.from === 'visitor') return message.text || message.files.join(', ');
  const [first] = message.answer.blocks;
  return first?.text ?? first?.line?.map(({ text }) => text).join('') ?? 'Shippy';
}

function drawThreads() {
  const titles = new Map();
  for (const { message } of messages.values()) {
    if (!titles.has(message.thread)) titles.set(message.thread, titleOf(message));
  }
  const buttons = [...titles].map(([thread, title]) => {
    const state = { ariaCurrent: thread === sessionStorage.thread, className: unread.has(thread) ? 'unread' : '' };
    return element('button', { type: 'button', onclick: () => open(thread), ...state }, title);
  });
  byId('threads').replaceChildren(...buttons.reverse());
  byId('welcome').hidden = titles.has(sessionStorage.thread);
}

function open(thread) {
  sessionStorage.thread = thread;
  unread.delete(thread);
  const shown = [...messages.values()].filter(({ message }) => message.thread === thread);
  byId('messages').replaceChildren(...shown.map(({ node }) => node));
  drawThreads();
  byId('text').focus();
}

function receive(message) {
  const earlier = messages.get(message.id)?.node;
  const node = renderMessage(message, (click) => send({ click }));
  messages.set(message.id, { message, node });
  if (message.thread !== sessionStorage.thread) unread.add(message.thread);
  else if (earlier) earlier.replaceWith(node);
  else byId('messages').append(node);
  drawThreads();
  if (node.isConnected && !node.nextSibling) node.scrollIntoView({ block: 'start' });
}

async function send(content) {
  const body = JSON.stringify({
    user: localStorage.user,
    thread: sessionStorage.thread,
    id: crypto.randomUUID(),
    locale: navigator.language,
    ...content,
  });
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const response = await fetch('chat/messages', request).catch(() => undefined);
  const fault = response?.status === 413 ? 'Not sent: the files are too large.' : 'Not sent. Is the demo running?';
  byId('status').textContent = response?.ok ? '' : fault;
  return response?.ok;
}

function readAttachment(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    const mediaType = file.type || 'application/octet-stream';
    reader.onload = () => resolve({ name: file.name, mediaType, url: reader.result });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

byId('form').onsubmit = async (event) => {
  event.preventDefault();
  const text = byId('text').value;
  const files = [...byId('files').files];
  if (!text.trim() && files.length === 0) return;
  byId('form').reset();
  const attachments = await Promise.all(files.map(readAttachment));
  if (!(await send({ text, attachments }))) byId('text').value ||= text;
};
byId('text').onkeydown = (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId('form').requestSubmit();
};
byId('attach').onclick = () => byId('files').click();
byId('files').onchange = () => {
  byId('status').textContent = [...byId('files').files].map(({ name }) => name).join(', ');
};
byId('new-thread').onclick = () => open(crypto.randomUUID());

const events = new EventSource(`chat/events/${localStorage.user}`);
events.onmessage = ({ data }) => receive(JSON.parse(data));
events.onopen = () => byId('status').replaceChildren();
events.onerror = () => byId('status').replaceChildren('The connection is lost. Trying again…');

open(sessionStorage.thread);
const examples = await (await fetch('chat/examples')).json();
byId('examples').append(
  ...examples.map((text) => element('button', { type: 'button', onclick: () => send({ text }) }, text)),
);

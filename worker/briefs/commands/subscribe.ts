import { type Line, notice, paragraph } from '../../../core/answer.ts';
import { say } from '../../../core/language.ts';
import { conversationOf, userOf } from '../../../core/request.ts';
import { chooseOnce } from '../../commands/change.ts';
import { after, type Command, defineCommand, only } from '../../commands/command.ts';
import { nameOf, type Response, type Turn } from '../../sessions/turn.ts';
import { labelOf, ownerOf } from '../describe.ts';
import { type DigestWords, parseAlert, parseDigest } from '../grammar.ts';
import { changeRoster, loadRoster, type Roster, type Subscription, subscriptionSchema } from '../subscriptions.ts';
import { ORDER_PHRASES as PHRASES } from './order-phrases.ts';
import { alertOrder, digestOrder, type Order, ownArea, refusal, unlessFreeText } from './orders.ts';
import { announceChange, confirmation, orderText, previewOf, standing } from './read-back.ts';
import { REFUSALS } from './refusals.ts';

const MAX_OF_A_KIND = 20;

type Kind = Subscription['kind'];
type Verb = 'pause' | 'resume' | 'remove' | 'takeOver';

const DESCRIBED = {
  digest: { usage: 'digest [add]|list|edit|pause|resume|remove|take over', summary: PHRASES.digestSummary },
  alert: { usage: 'alert add|list|pause|resume|remove|take over', summary: PHRASES.alertSummary },
};
const VERBS: Record<Verb, string> = {
  pause: 'pause',
  resume: 'resume|unpause',
  remove: 'remove|delete|cancel|stop',
  takeOver: 'take[ -]?over',
};

/** `digest pause` or `pause digest`. */
const eitherWay = (kind: Kind, verb: string): string => `${kind}s? (?:${verb})|(?:${verb}) ${kind}s?`;

function isSame(a: Order, b: Order): boolean {
  const essence = ({ kind, subject, schedule }: Order): string =>
    JSON.stringify([
      kind,
      'zone' in schedule && [schedule.days, schedule.times, schedule.zone],
      subject.type === 'question' ? subject.text : [subject.type, subject.area?.flags, subject.kinds],
    ]);
  return essence(a) === essence(b);
}

function changeHere<T>(turn: Turn, change: (roster: Roster) => T | Promise<T>): Promise<T> {
  return changeRoster(turn.services, conversationOf(turn.request.address), change);
}

/** Whoever sets it going lends their sign-in, and consents to the conversation's audience as it is now. */
function consentOf({ request, language }: Turn): Pick<Subscription, 'owner' | 'audience' | 'language'> {
  return { owner: request.person, audience: request.audience, language };
}

function alreadyThere(turn: Turn, same: Subscription): Response {
  const values = { label: labelOf(same, turn.language), order: orderText(turn, same) };
  return { answer: notice(turn.language, say(PHRASES.exists, turn.language, values), ...standing(same, turn)) };
}

async function add(turn: Turn, ordered: Promise<Order>): Promise<Response> {
  const order = await ordered;
  const { id, address, threadKey } = turn.request;
  const subscription = await changeHere(turn, ({ all, lastNumber }) => {
    const same = all.find((each) => isSame(each, order));
    if (same) return same;
    if (all.filter(({ kind }) => kind === order.kind).length >= MAX_OF_A_KIND) {
      throw refusal(turn, REFUSALS.tooMany, { n: MAX_OF_A_KIND });
    }
    const made: Subscription = {
      ...order,
      ...consentOf(turn),
      ...{ number: ++lastNumber[order.kind], madeBy: id, madeAt: turn.now.getTime(), health: {} },
      address: { ...address, thread: undefined },
      threadKey: address.thread === address.conversation ? threadKey : undefined,
    };
    all.push(made);
    return made;
  });
  return subscription.madeBy === id
    ? confirmation(turn, PHRASES.added, subscription)
    : alreadyThere(turn, subscription);
}

/** The number may be left out where there is only one. */
function choose(turn: Turn, { all }: Roster, kind: Kind, number: number | undefined): Subscription {
  const [chosen, another] = all.filter((each) => each.kind === kind && each.number === (number ?? each.number));
  if (!chosen || another) throw refusal(turn, REFUSALS.which, { kind });
  return chosen;
}

function assertOwner(turn: Turn, subscription: Subscription): void {
  if (userOf(subscription.owner) !== turn.user) throw refusal(turn, REFUSALS.notOwner, { ...ownerOf(subscription) });
}

async function remove(turn: Turn, kind: Kind, number: number | undefined): Promise<Response> {
  const removed = await changeHere(turn, async (roster) => {
    const chosen = await chooseOnce(turn, subscriptionSchema, () => choose(turn, roster, kind, number));
    roster.all = roster.all.filter((each) => each.kind !== kind || each.number !== chosen.number);
    return chosen;
  });
  return announceChange(turn, PHRASES.remove, removed);
}

async function manage(turn: Turn, kind: Kind, verb: Verb, number: number | undefined): Promise<Response> {
  if (verb === 'remove') return remove(turn, kind, number);
  const subscription = await changeHere(turn, async (roster) => {
    const chosen = choose(turn, roster, kind, number);
    const { subject } = chosen;
    if (verb === 'pause') chosen.paused ??= 'by_person';
    if (verb === 'resume') assertOwner(turn, chosen);
    if (verb === 'takeOver' && subject.type !== 'question' && subject.area) await ownArea(turn, subject.area);
    if (verb === 'resume' || verb === 'takeOver') Object.assign(chosen, consentOf(turn), { paused: undefined });
    return chosen;
  });
  if (verb !== 'pause') return confirmation(turn, PHRASES[verb], subscription);
  return announceChange(turn, PHRASES.pause, subscription, standing(subscription, turn).map(paragraph));
}

async function edit(turn: Turn, number: number | undefined, words: DigestWords): Promise<Response> {
  const { edited, same } = await changeHere(turn, async (roster) => {
    const edited = choose(turn, roster, 'digest', number);
    assertOwner(turn, edited);
    const order = await digestOrder(turn, words, edited);
    const same = roster.all.find((each) => each !== edited && isSame(each, order));
    if (!same) Object.assign(edited, order, consentOf(turn));
    return { edited, same };
  });
  return same ? alreadyThere(turn, same) : confirmation(turn, PHRASES.edit, edited);
}

function splitNumber(text: string): { number?: number; rest: string } {
  const [, digits, rest = text] = /^#?(\d{1,3})(?![\w:.]\w| ?[ap]m\b|h\b|\d)[\s,:.]*(?:to\b)?(.*)$/is.exec(text) ?? [];
  return { number: digits === undefined ? undefined : Number(digits), rest: rest.trim() };
}

function commonCommands(kind: Kind): Command[] {
  const list = defineCommand({
    ...DESCRIBED[kind],
    access: 'signed-in',
    parse: only(`${eitherWay(kind, 'list|show')}|${kind}s?`),
    async run(_, turn) {
      const { language, services, request } = turn;
      const { all } = await loadRoster(services.backbone, conversationOf(request.address));
      const items = all
        .filter((each) => each.kind === kind)
        .map((each): Line => {
          const facts = [orderText(turn, each), nameOf(each.owner), ...standing(each, turn)];
          return [{ text: labelOf(each, language), style: 'bold' }, { text: ` · ${facts.join(' · ')}` }];
        });
      const none = notice(language, `${say(PHRASES.noneYet, language)} ${say(DESCRIBED[kind].summary, language)}`);
      return { answer: items.length > 0 ? { ...none, blocks: [{ type: 'list', items }] } : none, passing: true };
    },
  });
  const managing = (Object.keys(VERBS) as Verb[]).map((verb) =>
    defineCommand({
      ...DESCRIBED[kind],
      access: 'member',
      parse(text) {
        const words = after(eitherWay(kind, VERBS[verb]))(text);
        const read = words === undefined ? undefined : splitNumber(words);
        return read?.rest === '' ? read : undefined;
      },
      run: ({ number }, turn) => manage(turn, kind, verb, number),
    }),
  );
  return [list, ...managing];
}

const editDigest = defineCommand({
  ...DESCRIBED.digest,
  access: 'member',
  parse(text) {
    const typed = after(eitherWay('digest', 'edit|change'))(text);
    if (typed === undefined) return undefined;
    const { number, rest } = splitNumber(typed);
    const words = parseDigest(rest);
    return words && { number, words, isEmpty: rest === '' };
  },
  async run({ number, words, isEmpty }, turn) {
    if (isEmpty) throw refusal(turn, REFUSALS.when);
    return unlessFreeText(turn, edit(turn, number, words));
  },
});

const addDigest = defineCommand({
  ...DESCRIBED.digest,
  access: 'member',
  parse(text) {
    const stated = after(eitherWay('digest', 'add'))(text);
    const typed = stated ?? after(`digest(?! (?:${Object.values(VERBS).join('|')}|list)\\b)`)(text);
    const words = typed === undefined ? undefined : parseDigest(typed);
    return stated !== undefined || words?.times || words?.days ? words : undefined;
  },
  run: (words, turn) => unlessFreeText(turn, add(turn, digestOrder(turn, words))),
  preview: async (words, turn) => previewOf(await digestOrder(turn, words), turn),
});

const addAlert = defineCommand({
  ...DESCRIBED.alert,
  access: 'member',
  parse(text) {
    const typed = after(eitherWay('alert', 'add'))(text);
    return typed === undefined ? undefined : parseAlert(typed);
  },
  run: (words, turn) => unlessFreeText(turn, add(turn, alertOrder(turn, words))),
  preview: async (words, turn) => previewOf(await alertOrder(turn, words), turn),
});

export const SUBSCRIPTION_COMMANDS: Command[] = [
  ...commonCommands('digest'),
  editDigest,
  addDigest,
  ...commonCommands('alert'),
  addAlert,
];

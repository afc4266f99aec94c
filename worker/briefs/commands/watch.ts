import * as z from 'zod';
import { type Block, type Line, note, notice, paragraph, warning } from '../../../core/answer.ts';
import { loadFile } from '../../../core/files.ts';
import { say } from '../../../core/language.ts';
import { vesselLink } from '../../../skylight/links.ts';
import { MAX_MMSIS } from '../../../skylight/vessels/identifiers.ts';
import { inert, listSome } from '../../answer/format-text.ts';
import { formatTime } from '../../answer/format-time.ts';
import { announce, chooseOnce } from '../../commands/change.ts';
import { after, type Command, defineCommand, only } from '../../commands/command.ts';
import { remark } from '../../sessions/report.ts';
import { hasModel, nameOf, type Response, type Turn } from '../../sessions/turn.ts';
import { BRIEF_PHRASES } from '../brief-phrases.ts';
import { someOf } from '../sections.ts';
import { mmsiOf, readTyped, readWatchFile } from '../watch-input.ts';
import { changeWatchList, loadWatchList, type Watched } from '../watch-list.ts';
import { refusal } from './orders.ts';
import { WATCH_PHRASES as PHRASES } from './watch-phrases.ts';

const MAX_REASON_CHARACTERS = 300;
const READ_BACK = 10;
const MOST_FAULTS_NAMED = 100;
const DESCRIBED = { usage: 'watch add|list|remove', summary: PHRASES.summary };
const LIST = '(?:the |our )?(?:vois?|watch ?list)';

type Typed = ReturnType<typeof readTyped>;

interface Given {
  vessels: Pick<Watched, 'mmsi' | 'reason'>[];
  /** One line for each row that names no vessel. */
  faults: Line[];
}

/** Five digits in a row are taken for an MMSI, even a mistyped one. */
const hasNoNumber = ({ listed }: Typed): boolean => listed.every(({ text }) => !/\d{5}/.test(text));

/** What was typed and what is attached. With a file, typed words that are no number are its rows' reason. */
async function readGiven(turn: Turn, typed: Typed): Promise<Given> {
  const { request, services, language } = turn;
  const files = request.content.type === 'text' ? request.content.attachments : [];
  const isWords = files.length > 0 && hasNoNumber(typed);
  const usual = typed.reason ?? (isWords ? typed.listed.map(({ text }) => text).join(' ') : '');
  let listed = isWords ? [] : typed.listed;
  for (const file of files) {
    const bytes = await loadFile(services.backbone.store, file);
    if (!bytes) throw refusal(turn, PHRASES.lostFile, { name: inert(file.name) });
    listed = listed.concat(readWatchFile(bytes));
  }
  if (listed.length === 0) throw refusal(turn, PHRASES.usage);
  const vessels = new Map<string, Given['vessels'][number]>();
  const faults: Line[] = [];
  for (const { text, reason = usual, row } of listed) {
    const mmsi = mmsiOf(text);
    if (typeof mmsi !== 'string') {
      const cause = say(PHRASES[mmsi.type], language, { ...mmsi, text: inert(text, 40) });
      faults.push([
        { text: row === undefined ? cause : `${say(PHRASES.row, language, { row: String(row) })} ${cause}` },
      ]);
    } else if (!vessels.get(mmsi)?.reason) {
      vessels.set(mmsi, { mmsi, reason: inert(reason, MAX_REASON_CHARACTERS) || undefined });
    }
  }
  return { vessels: [...vessels.values()], faults };
}

function faultBlocks({ faults }: Given, turn: Turn): Block[] {
  if (faults.length === 0) return [];
  return [
    warning(say(PHRASES.skipped, turn.language, { n: faults.length })),
    ...someOf(faults, MOST_FAULTS_NAMED, turn),
  ];
}

function lineOf({ mmsi, reason, addedBy, addedAt }: Watched, turn: Turn): Line {
  const facts = [reason, addedBy, formatTime(addedAt, turn)].filter(Boolean);
  return [
    { text: mmsi, url: vesselLink(turn.services.settings.SKYLIGHT_APP_URL, mmsi) },
    { text: ` · ${facts.join(' · ')}` },
  ];
}

function named(vessels: Given['vessels'], { language }: Turn): { vessels: string } {
  return {
    vessels: listSome(
      vessels.map(({ mmsi }) => mmsi),
      READ_BACK,
      language,
    ),
  };
}

function unchanged({ language }: Turn, more: Block[]): Response {
  const answer = notice(language, say(PHRASES.unchanged, language));
  return { answer: { ...answer, blocks: [...answer.blocks, ...more] } };
}

function parseAfter(verbs: string, preposition: string): (text: string) => Typed | undefined {
  const sentence = new RegExp(`^(?:${verbs}) (\\d.*?) ${preposition} ${LIST}\\b(.*)$`, 'is');
  return (text) => {
    const words =
      after(`watch(?: ?list)? (?:${verbs})|voi (?:${verbs})`)(text) ?? sentence.exec(text)?.slice(1).join(' ');
    return words === undefined ? undefined : readTyped(words);
  };
}

const add = defineCommand({
  ...DESCRIBED,
  access: 'member',
  parse: parseAfter('add', 'to'),
  async run(typed, turn) {
    const { request, services, language } = turn;
    const given = await readGiven(turn, typed);
    // A vessel's name is for the agent to turn into a number.
    const isByName = typed.listed.length > 0 && hasNoNumber(typed);
    if (given.vessels.length === 0 && isByName && hasModel(turn)) return undefined;
    const stamp = { addedBy: nameOf(request.person), addedAt: turn.now.toISOString(), madeBy: request.id };
    const earlier = (list: Watched[]): Watched[] => list.filter(({ madeBy }) => madeBy !== request.id);
    const newcomers = (list: Watched[]): Watched[] => {
      const present = new Set(earlier(list).map(({ mmsi }) => mmsi));
      return given.vessels.filter(({ mmsi }) => !present.has(mmsi)).map((vessel) => ({ ...vessel, ...stamp }));
    };
    const before = await changeWatchList(services.backbone, request.address, (list) => {
      const all = [...earlier(list), ...newcomers(list)];
      if (all.length > MAX_MMSIS) throw refusal(turn, PHRASES.full, { n: all.length, most: MAX_MMSIS });
      return all;
    });
    const added = newcomers(before);
    const old = given.vessels.filter(({ mmsi }) => !added.some((each) => each.mmsi === mmsi));
    const rest = [
      ...(old.length > 0 ? [paragraph(say(PHRASES.already, language, named(old, turn)))] : []),
      ...faultBlocks(given, turn),
    ];
    if (added.length === 0) return unchanged(turn, rest);
    const lines = someOf(
      added.map((each) => lineOf(each, turn)),
      READ_BACK,
      turn,
    );
    return announce(turn, PHRASES.added, { n: added.length }, [
      ...lines,
      ...rest,
      note(say(PHRASES.readers, language)),
    ]);
  },
  async preview(typed, turn) {
    const { vessels, faults } = await readGiven(turn, typed);
    // A click carries no attachment, so a file could be read back but never added.
    if (faults.length > 0 || vessels.length > typed.listed.length) throw refusal(turn, PHRASES.usage);
    const texts = vessels.map(({ mmsi, reason }) => (reason ? `${mmsi} (${reason})` : mmsi));
    return `${say(PHRASES.preview, turn.language, { vessels: texts.join(', ') })} ${say(PHRASES.readers, turn.language)}`;
  },
});

const list = defineCommand({
  ...DESCRIBED,
  access: 'signed-in',
  parse: only('watch(?: ?list)?(?: list| show)?|vois?(?: list)?'),
  async run(_, turn) {
    const { request, services, language } = turn;
    if (request.guest && request.audience.kind !== 'direct') return remark(turn, BRIEF_PHRASES.membersOnly);
    const watched = await loadWatchList(services.backbone, request.address);
    const answer = notice(language, say(PHRASES.count, language, { n: watched.length }));
    const lines = watched.map((each) => lineOf(each, turn));
    answer.blocks.push(...(lines.length > 0 ? someOf(lines, Infinity, turn) : [note(say(PHRASES.usage, language))]));
    return { answer, passing: true };
  },
});

const remove = defineCommand({
  ...DESCRIBED,
  access: 'member',
  parse: parseAfter('remove|delete', 'from'),
  async run(typed, turn) {
    const given = await readGiven(turn, typed);
    const mmsis = new Set(given.vessels.map(({ mmsi }) => mmsi));
    const [{ backbone }, { address }] = [turn.services, turn.request];
    const removed = await chooseOnce(turn, z.array(z.object({ mmsi: z.string() })), async () =>
      (await loadWatchList(backbone, address)).flatMap(({ mmsi }) => (mmsis.has(mmsi) ? { mmsi } : [])),
    );
    await changeWatchList(backbone, address, (all) =>
      all.filter(({ mmsi }) => !removed.some((each) => each.mmsi === mmsi)),
    );
    const absent = given.vessels.filter(({ mmsi }) => !removed.some((each) => each.mmsi === mmsi));
    const rest = [
      ...(absent.length > 0 ? [paragraph(say(PHRASES.absent, turn.language, named(absent, turn)))] : []),
      ...faultBlocks(given, turn),
    ];
    return removed.length > 0 ? announce(turn, PHRASES.removed, named(removed, turn), rest) : unchanged(turn, rest);
  },
});

export const WATCH_COMMANDS: Command[] = [add, list, remove];

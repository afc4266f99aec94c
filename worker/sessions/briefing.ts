import { DateTime } from 'luxon';
import { answerText } from '../../core/answer-text.ts';
import type { Problem } from '../answer/grounding/check.ts';
import { openAreaOf } from '../channels/channel.ts';
import { sectorId } from '../channels/sectors.ts';
import type { Exchange } from './exchanges.ts';
import type { Turn } from './turn.ts';

const MAX_POSTED_CHARACTERS = 6_000;

/** JSON in which no text can close the tag around it. */
const quoted = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

/** A pasted message must not pass for a part that code wrote. */
const withoutOurTags = (text: string): string => text.replace(/<(?=\/?(?:context|thread|check)\b)/gi, '&lt;');

function describe(exchange: Exchange, user: string): object {
  const files = exchange.runs.flatMap((run) =>
    run.tool === 'skylight' && run.outcome.type === 'result'
      ? [{ args: run.args, file: run.outcome.summary.file }]
      : [],
  );
  return {
    askedBy: exchange.user === user ? 'this person' : 'a colleague',
    question: exchange.question,
    posted: answerText(exchange.answer).slice(0, MAX_POSTED_CHARACTERS),
    ...(files.length > 0 && { files }),
  };
}

/** The user's turn as the model sees it. All that changes between turns is here, so the system prompt never does. */
export function briefing(turn: Turn, news: Exchange[], text: string): { context: string; message: string } {
  const { now, timeZone, channel, request } = turn;
  const local = DateTime.fromJSDate(now, { zone: timeZone }).setLocale('en-US').toFormat('cccc d LLLL yyyy, HH:mm');
  const attachments = request.content.type === 'text' ? request.content.attachments : [];
  const area = openAreaOf(channel, request.audience);
  const context = quoted({
    now: now.toISOString(),
    timeZone,
    localTime: local,
    channelArea: area && { name: area.name, flags: area.flags },
    channelLanguage: channel.language,
    sectors:
      channel.sectors.length > 0 ? channel.sectors.map(({ name }) => ({ name, region: sectorId(name) })) : undefined,
    attachmentsYouCannotRead: attachments.length > 0 ? attachments.map(({ name }) => name) : undefined,
  });
  const thread = news.map((exchange) => quoted(describe(exchange, turn.user))).join('\n');
  const parts = [`<context>${context}</context>`, thread && `<thread>\n${thread}\n</thread>`, withoutOurTags(text)];
  return { context, message: parts.filter(Boolean).join('\n') };
}

export const LOOK_FIRST =
  '<check>Your answer was not posted, because no query is behind it. Run the query that the message needs, and answer from its result. If it truly needs none, mark your reply as your instructions say. Do not mention this check.</check>';

export function mendingRequest(problems: Problem[]): string {
  return [
    '<check>Your answer was not posted. These parts of it are in no tool result and not in the words of the person, or a result gives another value for them:',
    ...problems.map(({ kind, text }) => `- ${kind}: ${quoted(text)}`),
    'Write the whole answer again. Quote each part as the result gives it, beside the vessel, flag, day or kind of event that it is of; or get it with `compute`; or leave it out. Do not mention this check.</check>',
  ].join('\n');
}

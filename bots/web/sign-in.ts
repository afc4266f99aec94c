import { type Request, type Response, Router, urlencoded } from 'express';
import type { Backbone } from '../../core/backbone.ts';
import { LANGUAGES, type Language, languageOfLocale, type Phrase, say } from '../../core/language.ts';
import { userOf } from '../../core/request.ts';
import { type Credentials, credentialsSchema, readTicket, type Ticket } from '../../core/sign-in.ts';
import { guardPage, pageFile } from './pages.ts';
import { SIGN_IN } from './sign-in-phrases.ts';

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** The id is given too, because anyone can choose their display name. */
function wordsFor({ person, language }: Ticket): (phrase: Phrase) => string {
  const name = person.name ? `${person.name} (${userOf(person)})` : userOf(person);
  return (phrase) => escapeHtml(say(phrase, language, { name }));
}

function page(language: Language, body: string): string {
  const title = escapeHtml(say(SIGN_IN.title, language));
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../shippy.css">
<main class="sheet"><h1>${title}</h1>${body}</main>
</html>`;
}

function formPage(ticket: Ticket, fault?: Phrase): string {
  const words = wordsFor(ticket);
  const field = (label: Phrase, name: string, attributes: string): string =>
    `<label>${words(label)}<input name="${name}" ${attributes} required></label>`;
  const submit = `<button class="primary">${words(SIGN_IN.submit)}</button>`;
  return page(
    ticket.language,
    `<p>${words(SIGN_IN.forWhom)}</p>
${fault ? `<p class="warning" role="alert">${words(fault)}</p>` : ''}
<form method="post">
${field(SIGN_IN.token, 'token', 'type="password" autocomplete="off"')}
<p class="note">${words(SIGN_IN.tokenNote)}</p>${submit}
</form>
<p class="or">${words(SIGN_IN.or)}</p>
<form method="post">
${field(SIGN_IN.username, 'username', 'autocomplete="username" autocapitalize="none"')}
${field(SIGN_IN.password, 'password', 'type="password" autocomplete="current-password"')}
<p class="note">${words(SIGN_IN.passwordNote)}</p>${submit}
</form>`,
  );
}

function codePage(ticket: Ticket, code: string): string {
  const words = wordsFor(ticket);
  const command = `<p class="code">login ${escapeHtml(code)}</p>`;
  return page(ticket.language, `<p>${words(SIGN_IN.lastStep)}</p>${command}<p>${words(SIGN_IN.keepCode)}</p>`);
}

function sendExpired(request: Request, response: Response): void {
  const language = languageOfLocale(request.acceptsLanguages(...LANGUAGES) || undefined) ?? 'en';
  response.status(410).send(page(language, `<p>${escapeHtml(say(SIGN_IN.expired, language))}</p>`));
}

/** A pasted token often brings spaces, quotes or the header's `Bearer` with it. */
function credentialsOf({ token = '', username = '', password }: Record<string, unknown> = {}): Credentials | undefined {
  const bare = String(token).replace(/^\s*["']?(bearer\s)?|["'\s]/gi, '');
  const given = bare ? { type: 'token', token: bare } : { type: 'password', username: `${username}`.trim(), password };
  return credentialsSchema.safeParse(given).data;
}

/** The credentials pass sealed to a worker, which checks them with Skylight. Nothing of them is kept here. */
export function signInPage({ store, calls }: Backbone): Router {
  const router = Router().get('/shippy.css', pageFile('shippy.css'));
  router.get('/login/:secret', guardPage, async (request, response) => {
    const ticket = await readTicket(store, request.params.secret);
    if (ticket) response.send(formPage(ticket));
    else sendExpired(request, response);
  });
  router.post('/login/:secret', guardPage, urlencoded({ limit: '32kb' }), async (request, response) => {
    const { secret } = request.params;
    const ticket = await readTicket(store, secret);
    if (!ticket) return sendExpired(request, response);
    const credentials = credentialsOf(request.body);
    if (!credentials) return void response.status(400).send(formPage(ticket, SIGN_IN.incomplete));
    const outcome = await calls.ask('signIn', { ticket: secret, credentials });
    if (outcome?.type === 'accepted') response.send(codePage(ticket, outcome.code));
    else if (outcome?.type === 'expired') sendExpired(request, response);
    else if (outcome?.type === 'rejected') response.status(400).send(formPage(ticket, SIGN_IN.rejected));
    else response.status(503).send(formPage(ticket, SIGN_IN.unchecked));
  });
  return router;
}

/** Markup that is safe to insert. Everything else that goes into `html` is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.map((part, at) => part + render(contents[at])).join(''));
}

export function table(columns: string[], rows: Content[][]): Html {
  const head = columns.map((column) => html`<th>${column}</th>`);
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<div class="scrolls"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export const figure = (score: number | undefined): string => score?.toFixed(2) ?? '–';

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

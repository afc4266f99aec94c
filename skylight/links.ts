import { unescape as decodePath } from 'node:querystring';

const base = (appUrl: string): string => appUrl.replace(/\/+$/, '');

/** Skylight's own links leave `:` and `;` in an id unescaped. */
export function eventLink(appUrl: string, eventId: string): string {
  const id = eventId.replace(/[^\w.:;-]+/g, encodeURIComponent);
  // Joined, because a template would keep the pieces, and a search holds a link for each event.
  return [base(appUrl), '/event_id/', id, '?notification_type=event-history'].join('');
}

export function vesselLink(appUrl: string, mmsi: string): string {
  return `${base(appUrl)}/vesselsearch?mmsi=${encodeURIComponent(mmsi)}`;
}

export function mapLink(appUrl: string, centre: { lat: number; lon: number }, zoom: number): string {
  return `${base(appUrl)}/#${zoom}/${Number(centre.lat.toFixed(4))}/${Number(centre.lon.toFixed(4))}`;
}

/** The id in a pasted event link, on any host. Other text is taken to be an id already. */
export function eventIdOf(idOrLink: string): string {
  const inLink = /\/event_id\/([^?#|>\s]+)/.exec(idOrLink)?.[1];
  return inLink ? decodePath(inLink.replace(/\/$/, '')) : idOrLink.trim();
}

import { type Block, note, notice } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import { loadFile } from '../../core/files.ts';
import { type Phrase, say } from '../../core/language.ts';
import { conversationOf } from '../../core/request.ts';
import { badInput } from '../../skylight/errors.ts';
import { boundingBox, countVertices, type Polygons } from '../../skylight/geo/polygons.ts';
import { formatPosition } from '../../skylight/geo/position.ts';
import { readAreaFile } from '../../skylight/regions/area-file.ts';
import { callBoundaries } from '../../skylight/regions/boundaries.ts';
import { readPastedArea } from '../../skylight/regions/corners.ts';
import { changeChannel } from '../channels/channel.ts';
import { deleteOutline, saveOutline, sectorId, sectorSchema } from '../channels/sectors.ts';
import { nameOf, type Turn } from '../sessions/turn.ts';
import { announce, chooseOnce } from './change.ts';
import { after, type Command, defineCommand, only, unquoted } from './command.ts';

const MAX_SECTORS = 100;
const MAX_NAME_LENGTH = 60;
const MAX_VERTICES = 100_000;
const CORNERS_READ_BACK = 12;

const PHRASES = {
  add: {
    en: 'Name a patrol sector for this conversation, from corners or an attached file.',
    es: 'Da nombre a un sector de patrulla de esta conversación, con vértices o un archivo adjunto.',
    fr: 'Nomme un secteur de patrouille pour cette conversation, par ses sommets ou un fichier joint.',
    pt: 'Dá nome a um setor de patrulha desta conversa, com vértices ou um ficheiro anexo.',
    id: 'Memberi nama sektor patroli untuk percakapan ini, dari titik sudut atau berkas terlampir.',
  },
  list: {
    en: "This conversation's sectors.",
    es: 'Los sectores de esta conversación.',
    fr: 'Les secteurs de cette conversation.',
    pt: 'Os setores desta conversa.',
    id: 'Sektor percakapan ini.',
  },
  remove: {
    en: 'Remove a sector.',
    es: 'Quita un sector.',
    fr: 'Retire un secteur.',
    pt: 'Remove um setor.',
    id: 'Menghapus sektor.',
  },
  added: {
    en: '{who} added the sector "{name}".',
    es: '{who} añadió el sector "{name}".',
    fr: '{who} a ajouté le secteur « {name} ».',
    pt: '{who} adicionou o setor "{name}".',
    id: '{who} menambahkan sektor "{name}".',
  },
  removed: {
    en: '{who} removed the sector "{name}".',
    es: '{who} quitó el sector "{name}".',
    fr: '{who} a retiré le secteur « {name} ».',
    pt: '{who} removeu o setor "{name}".',
    id: '{who} menghapus sektor "{name}".',
  },
  extent: {
    en: '{count} corners, between {from} and {to}.',
    es: '{count} vértices, entre {from} y {to}.',
    fr: '{count} sommets, entre {from} et {to}.',
    pt: '{count} vértices, entre {from} e {to}.',
    id: '{count} titik sudut, antara {from} dan {to}.',
  },
  none: {
    en: 'This conversation has no sectors.',
    es: 'Esta conversación no tiene sectores.',
    fr: "Cette conversation n'a aucun secteur.",
    pt: 'Esta conversa não tem setores.',
    id: 'Percakapan ini tidak memiliki sektor.',
  },
} satisfies Record<string, Phrase>;

const USAGE = 'Write it like: area add north: 5N 1W; 5N 0W; 4N 0W; 4N 1W. Or attach a file to "area add north".';

/** The name ends at a closing quote, a colon or a line break, or else where the first coordinate begins. */
export function splitSector(text: string): { name: string; corners: string } {
  const [, name = text, corners = ''] =
    /^"([^"]+)"[\s:,]*(.*)$/s.exec(text) ??
    /^([^:\n]+?)\s*(?::(?!\d)|\n)\s*(.*)$/s.exec(text) ??
    /^(.+?)[\s,]+((?:[-+−(]?\d+(?:[.,°º]\d|[°º]| ?[NS]\b|[NS]\d|,| \d\d[\d.,' ]*[NS]\b)|[NS] ?\d|\{).*)$/is.exec(
      text,
    ) ??
    [];
  return { name: unquoted(name.trim()), corners };
}

async function outlineOf(corners: string, { request, services }: Turn): Promise<Polygons> {
  const [file, ...others] = request.content.type === 'text' ? request.content.attachments : [];
  if (others.length > 0 || Boolean(file) === Boolean(corners))
    throw badInput('sector_usage', `Give corners or one file. ${USAGE}`);
  if (!file) return readPastedArea(corners);
  const bytes = await loadFile(services.backbone.store, file);
  if (!bytes) throw badInput('no_such_file', `"${file.name}" could not be fetched. Attach it again.`, file.name);
  const polygons = (await readAreaFile(bytes, file.name)).flatMap((feature) => feature.polygons);
  if (polygons.length === 0) throw badInput('no_area', `"${file.name}" holds no polygon.`, file.name);
  if (countVertices(polygons) > MAX_VERTICES) {
    throw badInput('too_large', `A sector has at most ${MAX_VERTICES} corners. An operator can import a larger area.`);
  }
  return polygons;
}

function readBack(polygons: Polygons, { language }: Turn): Block {
  const corners = polygons.flat().flatMap((ring) => ring.slice(0, -1));
  if (corners.length <= CORNERS_READ_BACK) {
    return { type: 'list', items: corners.map(([lon, lat]) => [{ text: formatPosition({ lat, lon }) }]) };
  }
  const [west, south, east, north] = boundingBox(polygons);
  const [from, to] = [formatPosition({ lat: south, lon: west }), formatPosition({ lat: north, lon: east })];
  return note(say(PHRASES.extent, language, { count: corners.length, from, to }));
}

const add = defineCommand({
  usage: 'area add NAME: CORNERS',
  summary: PHRASES.add,
  access: 'member',
  parse(text) {
    const rest = after('areas? add|add area')(text);
    return rest === undefined ? undefined : splitSector(rest);
  },
  async run({ name, corners }, turn) {
    const { services, request } = turn;
    if (name === '' || name.length > MAX_NAME_LENGTH) {
      throw badInput('sector_usage', `A sector needs a name of at most ${MAX_NAME_LENGTH} characters. ${USAGE}`);
    }
    const id = sectorId(name);
    const { verdict, chosen } = await callBoundaries(turn.workbench, 'search', { name });
    const taken = verdict === 'clear' && chosen.find((place) => place.id !== id);
    if (taken) throw badInput('name_taken', `"${name}" already means ${taken.name}. Choose another name.`, name);
    const polygons = await outlineOf(corners, turn);
    const sector = {
      name,
      outline: digest(conversationOf(request.address), id),
      addedBy: nameOf(request.person),
      addedAt: turn.now.toISOString(),
    };
    await changeChannel(services.backbone, request.address, async (channel) => {
      const others = channel.sectors.filter((other) => sectorId(other.name) !== id);
      if (others.length >= MAX_SECTORS)
        throw badInput('too_many_values', `A conversation has at most ${MAX_SECTORS} sectors.`);
      await saveOutline(services.backbone.store, sector.outline, polygons);
      return { ...channel, sectors: [...others, sector] };
    });
    return announce(turn, PHRASES.added, { name }, [readBack(polygons, turn)]);
  },
});

const list = defineCommand({
  usage: 'area list',
  summary: PHRASES.list,
  access: 'signed-in',
  parse: only('areas? list|list areas?|areas'),
  async run(_, { channel, language }) {
    const items = channel.sectors.map(({ name, addedBy, addedAt }) => [
      { text: name, style: 'bold' as const },
      { text: ` · ${addedBy} · ${addedAt.slice(0, 10)}` },
    ]);
    const answer = notice(language, say(items.length > 0 ? PHRASES.list : PHRASES.none, language));
    if (items.length > 0) answer.blocks.push({ type: 'list', items });
    return { answer, passing: true };
  },
});

const remove = defineCommand({
  usage: 'area remove NAME',
  summary: PHRASES.remove,
  access: 'member',
  parse: (text) => unquoted(after('areas? (?:remove|delete)|(?:remove|delete) area')(text) ?? '') || undefined,
  async run(name, turn) {
    const { backbone } = turn.services;
    const id = sectorId(name);
    const sector = await chooseOnce(turn, sectorSchema, () => {
      const found = turn.channel.sectors.find((each) => sectorId(each.name) === id);
      if (found) return found;
      throw badInput('unknown_sector', `This conversation has no sector "${name}". Send "area list".`, name);
    });
    await changeChannel(backbone, turn.request.address, (channel) => ({
      ...channel,
      area: channel.area?.flags.includes(id) ? undefined : channel.area,
      sectors: channel.sectors.filter((each) => sectorId(each.name) !== id),
    }));
    await deleteOutline(backbone.store, sector.outline);
    return announce(turn, PHRASES.removed, { name: sector.name });
  },
});

export const AREA_COMMANDS: Command[] = [add, list, remove];

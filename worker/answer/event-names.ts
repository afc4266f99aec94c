import { type Language, type Phrase, say } from '../../core/language.ts';
import type { EventType, Sensor } from '../../skylight/events/record.ts';

const TYPES: Record<EventType, Phrase> = {
  fishing: {
    en: 'apparent fishing',
    es: 'pesca aparente',
    fr: 'pêche apparente',
    pt: 'pesca aparente',
    id: 'dugaan penangkapan ikan',
  },
  rendezvous: { en: 'rendezvous', es: 'encuentro', fr: 'rencontre', pt: 'encontro', id: 'pertemuan' },
  'dark-rendezvous': {
    en: 'possible dark rendezvous',
    es: 'posible encuentro oscuro',
    fr: 'possible rencontre sans AIS',
    pt: 'possível encontro sem AIS',
    id: 'kemungkinan pertemuan gelap',
  },
  entry: { en: 'entry', es: 'entrada', fr: 'entrée', pt: 'entrada', id: 'masuk area' },
  speed: {
    en: 'speed range',
    es: 'rango de velocidad',
    fr: 'plage de vitesse',
    pt: 'faixa de velocidade',
    id: 'rentang kecepatan',
  },
  detection: {
    en: 'satellite detection',
    es: 'detección satelital',
    fr: 'détection satellite',
    pt: 'detecção por satélite',
    id: 'deteksi satelit',
  },
};

const COUNTS: Record<EventType, Phrase> = {
  fishing: {
    en: '{n} apparent fishing {n|event|events}',
    es: '{n} {n|evento|eventos} de pesca aparente',
    fr: '{n} {n|événement|événements} de pêche apparente',
    pt: '{n} {n|evento|eventos} de pesca aparente',
    id: '{n} kejadian dugaan penangkapan ikan',
  },
  rendezvous: {
    en: '{n} rendezvous',
    es: '{n} {n|encuentro|encuentros}',
    fr: '{n} {n|rencontre|rencontres}',
    pt: '{n} {n|encontro|encontros}',
    id: '{n} pertemuan',
  },
  'dark-rendezvous': {
    en: '{n} possible dark rendezvous',
    es: '{n} {n|posible encuentro oscuro|posibles encuentros oscuros}',
    fr: '{n} {n|possible rencontre|possibles rencontres} sans AIS',
    pt: '{n} {n|possível encontro|possíveis encontros} sem AIS',
    id: '{n} kemungkinan pertemuan gelap',
  },
  entry: {
    en: '{n} {n|entry|entries}',
    es: '{n} {n|entrada|entradas}',
    fr: '{n} {n|entrée|entrées}',
    pt: '{n} {n|entrada|entradas}',
    id: '{n} kejadian masuk area',
  },
  speed: {
    en: '{n} speed range {n|event|events}',
    es: '{n} {n|evento|eventos} de velocidad',
    fr: '{n} {n|événement|événements} de vitesse',
    pt: '{n} {n|evento|eventos} de velocidade',
    id: '{n} kejadian rentang kecepatan',
  },
  detection: {
    en: '{n} satellite {n|detection|detections}',
    es: '{n} {n|detección satelital|detecciones satelitales}',
    fr: '{n} {n|détection|détections} satellite',
    pt: '{n} {n|detecção|detecções} por satélite',
    id: '{n} deteksi satelit',
  },
};

const optical = (name: string): Phrase => ({
  en: `${name} optical`,
  es: `óptico ${name}`,
  fr: `optique ${name}`,
  pt: `óptico ${name}`,
  id: `optik ${name}`,
});

/** Never "SAR", which to a watch officer means search and rescue. */
const SENSORS: Record<Sensor, Phrase> = {
  'night-lights': {
    en: 'night lights',
    es: 'luces nocturnas',
    fr: 'lumières nocturnes',
    pt: 'luzes noturnas',
    id: 'cahaya malam',
  },
  'sentinel-1': {
    en: 'satellite radar',
    es: 'radar satelital',
    fr: 'radar satellite',
    pt: 'radar de satélite',
    id: 'radar satelit',
  },
  'sentinel-2': optical('Sentinel-2'),
  landsat: optical('Landsat'),
};

export const UNMATCHED: Phrase = {
  en: 'not matched to AIS',
  es: 'sin correlación AIS',
  fr: 'sans correspondance AIS',
  pt: 'sem correspondência AIS',
  id: 'tanpa kecocokan AIS',
};

export function eventTypeName(type: EventType, language: Language): string {
  return say(TYPES[type], language);
}

/** `3 apparent fishing events`: a count never stands without its unit. */
export function countOfType(type: EventType, n: number, language: Language): string {
  return say(COUNTS[type], language, { n });
}

export function sensorName(sensor: Sensor, language: Language): string {
  return say(SENSORS[sensor], language);
}
